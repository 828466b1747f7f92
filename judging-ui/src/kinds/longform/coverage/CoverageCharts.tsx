import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLanguage } from '../../../base/i18n/language';
import { Chart } from '../../../results/analysis/charts/Chart';
import { type Spot, scatterPlot } from '../../../results/analysis/charts/scatter';
import type { PartProps } from '../../../results/analysis/part';
import type { TaskResults } from '../../../results/columns';
import { runName } from '../../../results/names';

const COVERAGE = 'nuggets_vital_strict';
const AGAINST = { support: 'citation_precision', length: 'answer_words' } as const;

function spotsOf(task: TaskResults, across: string): Spot[] {
  return task.runs.flatMap(({ id, scores }) => {
    const scoreOf = (name: string): (typeof scores)[number] | undefined =>
      scores.find(({ measure, subset }) => measure === name && subset === 'all');
    const x = scoreOf(across);
    const y = scoreOf(COVERAGE);
    if (x?.value == null || y?.value == null) return [];
    return { run: runName(task, id), x: x.value, y: y.value, xUpper: x.upper ?? x.value, yUpper: y.upper ?? y.value };
  });
}

/** Whether runs pay for coverage with unsupported sentences, or with length. */
export default function CoverageCharts({ task, runs }: PartProps & { runs: string[] }): ReactElement {
  const { t } = useTranslation('coverage');
  const language = useLanguage();
  const titleOf = (name: string): string => task.measures.find((one) => one.name === name)?.title[language] ?? name;
  const charts = (['support', 'length'] as const).flatMap((chart) => {
    const spots = spotsOf(task, AGAINST[chart]);
    if (spots.length === 0) return [];
    return (
      <Chart
        key={chart}
        fileName={`${task.id}-coverage-${chart}`}
        frame={{ title: t(chart), axis: titleOf(AGAINST[chart]), runs }}
        draw={(frame) => scatterPlot(frame, titleOf(COVERAGE), spots)}
      />
    );
  });
  return (
    <Group align="flex-start" gap="sm" w="100%">
      {charts}
    </Group>
  );
}
