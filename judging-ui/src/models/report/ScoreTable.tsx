import { NativeSelect, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLanguage } from '../../base/i18n/language';
import { Bullets, DataTable, Details, type TableColumn } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { NO_FIGURE, useFigures } from '../../judging/supervision/wording';
import type { ModelCard } from '../queries';
import { useScoreFigures } from './figures';

type Series = ModelCard['scores'][number];
type Run = Series['runs'][number];

const keyOf = ({ unit, measure }: Series): string => `${unit} ${measure}`;

/** Each run's score under people, then under each model. */
export function ScoreTable({ models }: { models: ModelCard[] }): ReactElement {
  const { t } = useTranslation('models');
  const language = useLanguage();
  const { task } = useTask();
  const { coefficient } = useFigures();
  const { plain, signed } = useScoreFigures();
  const [chosen, setChosen] = useState('');
  const titles = new Map(models.flatMap(({ scores }) => scores.map((one) => [keyOf(one), one.title[language]])));
  const key = titles.has(chosen) ? chosen : ([...titles.keys()][0] ?? '');
  const shown = models.flatMap((card) =>
    card.scores.filter((one) => keyOf(one) === key).map((series) => ({ card, series })),
  );
  const runs = [...new Map(shown.flatMap(({ series }) => series.runs.map((run) => [run.id, run] as const))).values()];

  const rangeOf = ({ value, upper }: Run['people']): string => [...new Set([value, upper].map(plain))].join('–');
  const scoreOf = (run: Run | undefined): ReactElement | string =>
    run ? (
      <>
        {rangeOf(run.model)}{' '}
        <Text span inherit c="dimmed">
          ({signed(run.model.value - run.people.value)})
        </Text>
      </>
    ) : (
      NO_FIGURE
    );
  // Models that labelled other questions are each set against people's scores on their own.
  const peopleIn = ({ runs: own }: Series): string => JSON.stringify(own.map(({ id, people }) => [id, people]));
  const columns = shown.flatMap(({ card, series }, at): TableColumn<Run>[] => {
    const own = ({ id }: Run): Run | undefined => series.runs.find((run) => run.id === id);
    const ofPeople = (run: Run | undefined): string => (run ? rangeOf(run.people) : NO_FIGURE);
    const before = shown[at - 1]?.series;
    const people: TableColumn<Run> = { header: t('scores.people'), ta: 'right', cell: (run) => ofPeople(own(run)) };
    const model: TableColumn<Run> = { header: card.model, ta: 'right', cell: (run) => scoreOf(own(run)) };
    return before && peopleIn(before) === peopleIn(series) ? [model] : [people, model];
  });
  const summaries = shown.map(({ card: { model, questions }, series: { tau, meanError } }) =>
    t('scores.summary', { model, count: questions, tau: coefficient(tau), error: coefficient(meanError) }),
  );
  const table = (
    <DataTable
      label={t('scores.title')}
      maw={340 + 190 * columns.length}
      rows={runs.toSorted((a, b) => b.people.value - a.people.value)}
      columns={[
        {
          header: titles.get(key) ?? '',
          isRowHeader: true,
          cell: ({ name, team }) => (name === team ? name : `${name} (${team})`),
        },
        ...columns,
      ]}
    />
  );
  // Whoever decides when a sample stops must not come upon the ranking.
  const isSampling = Boolean(task.rules.sample) && !task.judgingEnded;

  return (
    <>
      {titles.size > 1 && (
        <NativeSelect
          aria-label={t('scores.measure')}
          maw={300}
          data={[...titles].map(([value, label]) => ({ value, label }))}
          value={key}
          onChange={(event) => setChosen(event.currentTarget.value)}
        />
      )}
      <Bullets items={summaries} />
      {isSampling ? <Details summary={t('scores.showRuns')}>{table}</Details> : table}
    </>
  );
}
