import { Badge, Group, NativeSelect, Stack, Switch, Text, Title } from '@mantine/core';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DIAGNOSTICS } from '../../../../src/evaluation/analysis/wording';
import type { Schemas } from '../../base/api/client';
import { useLanguage } from '../../base/i18n/language';
import { isOf } from '../columns';
import { runName } from '../names';
import { Note } from '../Note';
import { useScoreFormat } from '../ScoreValue';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { type FigureColumn, FigureTable } from './FigureTable';
import type { PartProps } from './PairTests';
import { useDiagnostics } from './queries';

type Question = Schemas['Diagnostics']['questions'][number];

const ORDERS = {
  hardest: (a: Question, b: Question): number => b.difficulty - a.difficulty,
  easiest: (a: Question, b: Question): number => a.difficulty - b.difficulty,
  suspect: (a: Question, b: Question): number => (a.discrimination ?? 2) - (b.discrimination ?? 2),
};
type Order = keyof typeof ORDERS;

export function QuestionsPart({ task, column }: PartProps): ReactElement {
  const { t } = useTranslation('analysis');
  const language = useLanguage();
  const [order, setOrder] = useState<Order>('hardest');
  const [unansweredOnly, setUnansweredOnly] = useState(false);
  const { difficulty, discrimination } = DIAGNOSTICS;
  const columns: FigureColumn<Question>[] = [
    { header: t('id'), cell: ({ question }) => question },
    {
      header: t('question'),
      cell: ({ text, unanswered }) => (
        <>
          {text} {unanswered && <Badge color="red">{t('questions.unanswered')}</Badge>}
        </>
      ),
    },
    { header: difficulty.title[language], numeric: true, cell: (one) => one.difficulty },
    { header: discrimination.title[language], numeric: true, cell: (one) => one.discrimination },
  ];
  return (
    <QueryBoundary query={useDiagnostics(task)}>
      {({ questions }) => {
        const own = questions.filter(({ unit }) => unit === column.unit).sort(ORDERS[order]);
        const unanswered = own.filter((one) => one.unanswered);
        return (
          <>
            <Group>
              <NativeSelect
                aria-label={t('questions.order')}
                data={(Object.keys(ORDERS) as Order[]).map((value) => ({ value, label: t(`questions.${value}`) }))}
                value={order}
                onChange={(event) => setOrder(event.currentTarget.value as Order)}
              />
              <Switch
                label={t('questions.only', { number: String(unanswered.length) })}
                checked={unansweredOnly}
                onChange={(event) => setUnansweredOnly(event.currentTarget.checked)}
              />
            </Group>
            {[difficulty, discrimination].map(({ title, definition }) => (
              <Note key={title.en}>
                <b>{title[language]}.</b> {definition[language]}
              </Note>
            ))}
            <FigureTable label={t('parts.questions')} columns={columns} rows={unansweredOnly ? unanswered : own} />
          </>
        );
      }}
    </QueryBoundary>
  );
}

function Check({ name, children }: { name: keyof typeof DIAGNOSTICS; children: ReactNode[] }): ReactElement {
  const { t } = useTranslation('analysis');
  const language = useLanguage();
  return (
    <Stack gap="xs">
      <Title order={3}>{DIAGNOSTICS[name].title[language]}</Title>
      <Note>{DIAGNOSTICS[name].definition[language]}</Note>
      {children.length > 0 ? children : <Text size="sm">{t('reliability.none')}</Text>}
    </Stack>
  );
}

interface TwoScoresProps extends Pick<PartProps, 'task'> {
  summary: string;
  headers: string[];
  runs: { id: string; scores: number[] }[];
}

function TwoScores({ task, summary, headers, runs }: TwoScoresProps): ReactElement {
  const { t } = useTranslation('results');
  const columns: FigureColumn<TwoScoresProps['runs'][number]>[] = [
    { header: t('run'), cell: ({ id }) => runName(task, id) },
    ...headers.map((header, place) => ({
      header,
      numeric: true,
      cell: ({ scores }: { scores: number[] }) => scores[place],
    })),
  ];
  return (
    <Stack gap={4} maw={720}>
      <Text size="sm" fw={600}>
        {summary}
      </Text>
      <FigureTable
        label={headers.join(' / ')}
        columns={columns}
        rows={runs.toSorted((a, b) => (b.scores[0] ?? 0) - (a.scores[0] ?? 0))}
      />
    </Stack>
  );
}

export function ReliabilityPart({ task, column }: PartProps): ReactElement {
  const { t } = useTranslation(['analysis', 'results']);
  const format = useScoreFormat();
  const tauOf = ({ tau }: { tau: number | null }): string => (tau === null ? t('results:notAvailable') : format(tau));
  return (
    <QueryBoundary query={useDiagnostics(task)}>
      {({ stability, reusability, estimate }) => (
        <Stack gap="xl">
          <Check name="stability">
            {stability.filter(isOf(column)).map((one, index) => (
              <TwoScores
                key={index}
                task={task}
                headers={one.judges}
                runs={one.runs}
                summary={t('reliability.stability', { tau: tauOf(one), questions: String(one.questions) })}
              />
            ))}
          </Check>
          <Check name="reusability">
            {reusability.filter(isOf(column)).map((one) => (
              <TwoScores
                key={one.measure}
                task={task}
                headers={[t('reliability.official'), t('reliability.leftOut')]}
                runs={one.runs.map(({ id, official, leftOut }) => ({ id, scores: [official, leftOut] }))}
                summary={t('reliability.drop', {
                  mean: format(one.meanDrop),
                  most: format(one.largestDrop),
                  tau: tauOf(one),
                })}
              />
            ))}
          </Check>
          <Check name="estimate">
            {estimate.filter(isOf(column)).map((one) => (
              <TwoScores
                key={one.measure}
                task={task}
                headers={[t('reliability.official'), t('reliability.estimated')]}
                runs={one.runs.map((run) => ({ id: run.id, scores: [run.official, run.estimate] }))}
                summary={t('reliability.error', {
                  mean: format(one.meanError),
                  most: format(one.largestError),
                  tau: tauOf(one),
                })}
              />
            ))}
          </Check>
        </Stack>
      )}
    </QueryBoundary>
  );
}
