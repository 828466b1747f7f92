import { Table, Text, UnstyledButton } from '@mantine/core';
import { IconArrowDown } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { rankBy, TIE_TOLERANCE } from '../../../src/evaluation/ranking';
import type { Schemas } from '../api/client';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { useLanguage } from '../i18n/language';
import { RunLink } from './RunLink';
import { type Column, isOf, scoreIn } from './columns';
import { RunMarks } from './RunMarks';
import { ScoreValue, useIntervalFormat, useScoreFormat } from './ScoreValue';
import { useSubsetName } from './names';

type Run = Schemas['RunResults'];

interface Props {
  task: Schemas['TaskResults'];
  columns: [Column, ...Column[]];
  tables: Schemas['SignificanceTable'][];
}

const UNIT_EDGE = { borderLeft: '1px solid var(--table-border-color)' };
/** A name stays on one line unless it is long: then it wraps, and leaves the scores their room. */
const NAME = { width: 'max-content', maxWidth: 'min(28ch, 22vw)', overflowWrap: 'anywhere' } as const;

export function RankingTable({ task, columns, tables }: Props): ReactElement {
  const { t } = useTranslation('results');
  const [chosen, setChosen] = useState<string>();
  const lead = columns.find(({ key }) => key === chosen) ?? columns[0];
  const ranked = (standing: Run['standing']): { row: Run; rank: number | null }[] =>
    rankBy(
      task.runs.filter((run) => run.standing === standing),
      (run) => scoreIn(run, lead)?.value ?? null,
    );
  const apart = [
    { title: t('unranked'), runs: [...ranked('baseline'), ...ranked('unofficial'), ...ranked('disqualified')] },
    { title: t('laterRuns'), runs: ranked('later') },
  ].filter(({ runs }) => runs.length > 0);
  const units = [...new Set(columns.map(({ unit }) => unit))];
  const edgeOf = (column: Column): object | undefined =>
    columns.find(({ unit }) => unit === column.unit) === column ? UNIT_EDGE : undefined;

  const headings = columns.map((column) => (
    <Table.Th key={column.key} ta="right" style={edgeOf(column)} aria-sort={column === lead ? 'descending' : undefined}>
      <Heading column={column} task={task} leads={column === lead} onChoose={() => setChosen(column.key)} />
    </Table.Th>
  ));

  const rowOf = (run: Run, rank: number | null): ReactElement => (
    <Table.Tr key={run.id} bg={run.own ? 'var(--mantine-color-default-hover)' : undefined}>
      <Table.Td fw={700}>{rank}</Table.Td>
      <Table.Th scope="row">
        <div style={NAME}>
          {run.detailed ? (
            <RunLink task={task.id} run={run.id}>
              {run.name}
            </RunLink>
          ) : (
            run.name
          )}
        </div>
        <RunMarks run={run} />
      </Table.Th>
      <Table.Td>
        <div style={NAME}>{run.team}</div>
      </Table.Td>
      {columns.map((column) => (
        <Table.Td key={column.key} ta="right" fw={column === lead ? 700 : undefined} style={edgeOf(column)}>
          <ScoreCell {...{ task, run, column, tables }} />
        </Table.Td>
      ))}
    </Table.Tr>
  );

  return (
    <ScrollingTable label={t('ranking', { title: task.title })} highlightOnHover>
      <Table.Thead style={{ verticalAlign: 'top' }}>
        <Table.Tr>
          {(['rank', 'run', 'team'] as const).map((name) => (
            <Table.Th
              key={name}
              rowSpan={lead.bare ? 1 : 2}
              w={name === 'rank' ? 56 : undefined}
              style={{ verticalAlign: 'bottom' }}
            >
              {t(name)}
            </Table.Th>
          ))}
          {lead.bare
            ? headings
            : units.map((unit) => (
                <Table.Th
                  key={unit}
                  ta="center"
                  style={UNIT_EDGE}
                  colSpan={columns.filter((one) => one.unit === unit).length}
                >
                  {t(`units.${unit}`)}
                </Table.Th>
              ))}
        </Table.Tr>
        {!lead.bare && <Table.Tr>{headings}</Table.Tr>}
      </Table.Thead>
      <Table.Tbody style={{ verticalAlign: 'baseline' }}>
        {ranked('official').map(({ row, rank }) => rowOf(row, rank))}
      </Table.Tbody>
      {apart.map(({ title, runs }) => (
        <Table.Tbody key={title} style={{ verticalAlign: 'baseline' }}>
          <Table.Tr>
            <Table.Th scope="rowgroup" colSpan={3 + columns.length} pt="lg" c="dimmed">
              {title}
            </Table.Th>
          </Table.Tr>
          {runs.map(({ row }) => rowOf(row, null))}
        </Table.Tbody>
      ))}
    </ScrollingTable>
  );
}

function ScoreCell({ task, run, column, tables }: Omit<Props, 'columns'> & { run: Run; column: Column }): ReactElement {
  const { t } = useTranslation('results');
  const formatInterval = useIntervalFormat();
  const score = scoreIn(run, column);
  const tested = column.subset === 'all' ? tables.find(isOf(column))?.runs.find(({ id }) => id === run.id) : undefined;
  // The statistics come after the scores, and may still be those of an earlier verdict.
  const isCurrent = tested && Math.abs(tested.value - (score?.value ?? NaN)) < TIE_TOLERANCE;
  const value = <ScoreValue score={score} />;
  return (
    <>
      {run.detailed && typeof score?.value === 'number' ? (
        <RunLink quiet task={task.id} run={run.id} subset={column.subset}>
          {value}
        </RunLink>
      ) : (
        value
      )}
      {isCurrent && tested.interval && (
        <Text size="xs" c="dimmed" fw={400} style={{ whiteSpace: 'nowrap' }}>
          {formatInterval(tested.interval)}{' '}
          <b title={t('groups', { letters: tested.groups.join(', ') })}>{tested.groups.join(' ')}</b>
        </Text>
      )}
    </>
  );
}

function Heading(props: Pick<Props, 'task'> & { column: Column; leads: boolean; onChoose: () => void }): ReactElement {
  const { task, column, leads, onChoose } = props;
  const { t } = useTranslation('results');
  const language = useLanguage();
  const subsetName = useSubsetName();
  const { title, definition } = column.measure;
  const format = useScoreFormat();
  // In a comparison by pairs, each run has its own number.
  const [count, ...others] = new Set(task.runs.flatMap((run) => scoreIn(run, column)?.questions || []));
  return (
    <>
      <UnstyledButton
        fz="inherit"
        fw="inherit"
        ta="right"
        title={`${definition[language]}\n${t('rankBy')}`}
        onClick={onChoose}
      >
        {leads && <IconArrowDown size={14} aria-hidden style={{ verticalAlign: -2, marginRight: 2 }} />}
        {title[language]}{' '}
        {column.subset !== 'all' && (
          <Text span inherit display="block">
            {subsetName(column.subset)}
          </Text>
        )}
      </UnstyledButton>
      {others.length === 0 && (
        <Text size="xs" c="dimmed" fw={400}>
          {column.bare ? `n = ${count ?? 0}` : t('questions', { count: count ?? 0 })}
        </Text>
      )}
      {column.subset === 'yesno' && task.alwaysYes !== null && (
        <Text size="xs" c="dimmed" fw={400}>
          {t('alwaysYes', { score: format(task.alwaysYes) })}
        </Text>
      )}
    </>
  );
}
