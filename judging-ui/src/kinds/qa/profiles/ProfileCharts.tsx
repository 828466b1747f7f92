import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { QaProfile } from '../../../../../src/kinds/qa/analysis/profile';
import { Chart } from '../../../results/analysis/charts/Chart';
import { OPEN_COLOR, sharePlot } from '../../../results/analysis/charts/plots';
import type { PartProps } from '../../../results/analysis/part';
import { useStatistics } from '../../../results/analysis/queries';
import { runName } from '../../../results/names';

const RANK_COLORS = ['#08306b', '#2171b5', '#6baed6', '#a9cce3', '#d0e1f2'];
const NOTHING = '#c9ccd3';
const LABEL_COLORS = {
  correct: '#009e73',
  unsupported: '#cc79a7',
  inexact: '#e69f00',
  incorrect: '#8c2d04',
  unjudged: NOTHING,
};

/** At which rank each run is first correct, and which verdicts its responses get. */
export default function ProfileCharts({ task, column, runs }: PartProps & { runs: string[] }): ReactElement {
  const { t } = useTranslation(['qa', 'results', 'campaigns']);
  const profiles = ((useStatistics(task).data?.profiles ?? []) as QaProfile[])
    .filter((one) => one.unit === column.unit)
    .map((one) => ({ ...one, run: runName(task, one.run) }));
  const unit = t(`results:units.${column.unit}`).toLowerCase();

  const counted = profiles[0]?.firstCorrect.length ?? 0;
  const depth = Math.min(RANK_COLORS.length, counted);
  const rankName = (place: number): string => (counted > depth && place >= depth - 1 ? `${depth}+` : String(place + 1));
  const rankKeys = [
    ...RANK_COLORS.slice(0, depth).map((color, place) => ({ name: rankName(place), color })),
    { name: t('charts.never'), color: NOTHING },
    ...(profiles.some(({ undecided }) => undecided > 0) ? [{ name: t('charts.undecided'), color: OPEN_COLOR }] : []),
  ];
  const ranks = profiles.flatMap(({ run, firstCorrect, noneCorrect, undecided }) => [
    ...firstCorrect.map((value, place) => ({ run, series: rankName(place), value })),
    { run, series: t('charts.never'), value: noneCorrect },
    ...(undecided > 0 ? [{ run, series: t('charts.undecided'), value: undecided }] : []),
  ]);

  const labels = (Object.keys(LABEL_COLORS) as (keyof typeof LABEL_COLORS)[])
    .filter((label) => profiles.some((one) => one.labels[label] > 0))
    .map((label) => ({
      label,
      color: LABEL_COLORS[label],
      name: label === 'unjudged' ? t('charts.unjudged') : t(`campaigns:labels.${label}`),
    }));
  const mix = profiles.flatMap(({ run, labels: counts }) =>
    labels.map(({ label, name }) => ({ run, series: name, value: counts[label] })),
  );

  return (
    <>
      {ranks.some(({ value }) => value > 0) && (
        <Chart
          fileName={`${task.id}-${column.unit}-first-correct`}
          frame={{ title: t('charts.first', { unit }), axis: t('charts.ofQuestions'), runs }}
          draw={(frame) => sharePlot(frame, rankKeys, ranks)}
        />
      )}
      {mix.length > 0 && (
        <Chart
          fileName={`${task.id}-${column.unit}-labels`}
          frame={{ title: t('charts.labels', { unit }), axis: t('charts.ofResponses'), runs }}
          draw={(frame) => sharePlot(frame, labels, mix)}
        />
      )}
    </>
  );
}
