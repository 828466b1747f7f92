import { Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { RELIABILITY_CHECKS, type ShownCheck, shownChecks } from '../../../../src/evaluation/analysis/reliability';
import { useLanguage } from '../../base/i18n/language';
import { Hint } from '../../base/ui';
import { isOf } from '../columns';
import { runName } from '../names';
import { useScoreFormat } from '../ScoreValue';
import { AnalysisBoundary } from './AnalysisBoundary';
import { type FigureColumn, FigureTable } from './FigureTable';
import type { PartProps } from './part';
import { useDiagnostics } from './queries';

function CheckTable({ task, check }: Pick<PartProps, 'task'> & { check: ShownCheck }): ReactElement {
  const { t } = useTranslation(['results', 'analysis']);
  const language = useLanguage();
  const format = useScoreFormat();
  const summary = [
    ...check.figures.map(({ title, value, isCount }) => ({
      name: title[language],
      value: isCount ? String(value) : format(value),
    })),
    { name: t('analysis:reliability.tau'), value: check.tau === null ? t('notAvailable') : format(check.tau) },
  ];
  const ways = check.ways.map((way) => way[language]);
  const columns = ways.map((header, place): FigureColumn<ShownCheck['runs'][number]> => ({
    header,
    numeric: true,
    cell: ({ scores }) => scores[place],
  }));
  return (
    <Stack gap={4} maw={720}>
      <Text size="sm" fw={600}>
        {summary.map((figure) => t('figure', figure)).join(' · ')}
      </Text>
      <FigureTable
        label={ways.join(' / ')}
        columns={[{ header: t('run'), cell: ({ id }) => runName(task, id) }, ...columns]}
        rows={check.runs.toSorted((a, b) => (b.scores[0] ?? 0) - (a.scores[0] ?? 0))}
      />
    </Stack>
  );
}

export function ReliabilityPart({ task, column }: PartProps): ReactElement {
  const { t } = useTranslation('analysis');
  const language = useLanguage();
  return (
    <AnalysisBoundary query={useDiagnostics(task)}>
      {(diagnostics) =>
        Object.entries(RELIABILITY_CHECKS).map(([name, { title, definition }]) => {
          const checks = shownChecks(diagnostics).filter((one) => one.check === name && isOf(column)(one));
          return (
            <Stack key={name} gap="xs" mb="md">
              <Title order={3}>{title[language]}</Title>
              <Hint maw="100ch">
                {definition[language]} {task.sample && t('reliability.onSample')}
              </Hint>
              {checks.map((check, index) => (
                <CheckTable key={index} task={task} check={check} />
              ))}
              {checks.length === 0 && <Text size="sm">{t('reliability.none')}</Text>}
            </Stack>
          );
        })
      }
    </AnalysisBoundary>
  );
}
