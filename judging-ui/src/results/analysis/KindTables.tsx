import { ActionIcon, Group, Progress, Stack, Title } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { ChevronDownIcon, ChevronRightIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainCell } from '../../../../src/evaluation/result-table';
import { Hint } from '../../base/ui';
import type { Schemas } from '../../base/api/client';
import { useLanguage, useLocale } from '../../base/i18n/language';
import { runName } from '../names';
import { useScoreFormat } from '../ScoreValue';
import { AnalysisBoundary } from './AnalysisBoundary';
import { type FigureColumn, FigureTable } from './FigureTable';
import type { PartProps } from './part';
import { useStatistics } from './queries';

type KindTable = Schemas['KindTable'];

/** A larger tree starts with its first two levels. */
const MOST_OPEN_ROWS = 30;

export function KindTablesPart({ task }: PartProps): ReactElement {
  const { t } = useTranslation('analysis');
  return (
    <AnalysisBoundary query={useStatistics(task)}>
      {({ kindTables }) => (
        <Stack gap="xl">
          {kindTables.map((table) => (
            <OneTable key={table.id} task={task} table={table} />
          ))}
          {kindTables.length === 0 && <Hint maw="100ch">{t('tables.none')}</Hint>}
        </Stack>
      )}
    </AnalysisBoundary>
  );
}

function OneTable({ task, table }: Pick<PartProps, 'task'> & { table: KindTable }): ReactElement {
  const { t } = useTranslation('analysis');
  const language = useLanguage();
  const locale = useLocale();
  const format = useScoreFormat();
  const { rows, depths } = table;
  const toggled = useSet<number>();
  const depthOf = (line: number): number => depths?.[line] ?? 0;
  const isOpen = (line: number): boolean =>
    (rows.length <= MOST_OPEN_ROWS || depthOf(line) === 0) !== toggled.has(line);
  const shown: number[] = [];
  for (const line of rows.keys()) {
    const above = shown.at(-1);
    if (above === undefined || depthOf(line) <= depthOf(above) || isOpen(above)) shown.push(line);
  }
  const plain = (cell: Schemas['TableCell'] | undefined): string | number | null =>
    plainCell(cell ?? null, language, (run) => runName(task, run));

  const branch = (line: number, name: string): ReactElement => (
    <Group gap={4} wrap="nowrap" pl={20 * depthOf(line)} fw={depthOf(line + 1) > depthOf(line) ? 700 : 400}>
      {depthOf(line + 1) > depthOf(line) ? (
        <ActionIcon
          variant="subtle"
          size={24}
          aria-label={t('tables.branch', { name })}
          aria-expanded={isOpen(line)}
          onClick={() => (toggled.has(line) ? toggled.delete(line) : toggled.add(line))}
        >
          {isOpen(line) ? <ChevronDownIcon size={16} aria-hidden /> : <ChevronRightIcon size={16} aria-hidden />}
        </ActionIcon>
      ) : (
        <span style={{ minWidth: 24 }} />
      )}
      {name}
    </Group>
  );
  const bar = (value: number): ReactElement => (
    <Group gap="xs" wrap="nowrap" justify="flex-end">
      <Progress.Root w={64} aria-hidden>
        <Progress.Section withAria={false} value={100 * value} />
      </Progress.Root>
      {format(value)}
    </Group>
  );
  const columns = table.columns.map(({ title, format: style }, at): FigureColumn<number> => ({
    header: String(plain(title)),
    numeric: style !== 'text',
    cell(line): ReactNode {
      const value = plain(rows[line]?.[at]);
      if (depths && at === 0) return branch(line, String(value));
      if (typeof value !== 'number') return value;
      return style === 'score' ? (depths ? bar(value) : value) : value.toLocaleString(locale);
    },
  }));
  return (
    <Stack gap={4}>
      <Title order={3}>{table.title[language]}</Title>
      <Hint maw="100ch">{table.note[language]}</Hint>
      <FigureTable label={`${table.title[language]} · ${task.title}`} columns={columns} rows={shown} paged={!depths} />
    </Stack>
  );
}
