import { Button, Group, NativeSelect, Stack } from '@mantine/core';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hasLabels } from '../../campaigns/scope';
import { mainColumns, type TaskResults } from '../columns';
import { useColumnName } from '../names';
import { useResultsView } from '../view';
import { Loading } from '../../base/shared/Loading';
import { useUrlFilters } from '../../base/shared/useUrlFilters';
import { ComparePart } from './ComparePart';
import { QuestionsPart, ReliabilityPart } from './DiagnosticParts';
import { KindTablesPart } from './KindTables';
import { SignificancePart, VariantsPart } from './PairTests';

const PARTS = {
  tables: KindTablesPart,
  significance: SignificancePart,
  // The chart library is large.
  charts: lazy(() => import('./charts/ChartsPart')),
  compare: ComparePart,
  variants: VariantsPart,
  questions: QuestionsPart,
  reliability: ReliabilityPart,
};
type Part = keyof typeof PARTS;

const FOR_ORGANIZERS: Part[] = ['questions', 'reliability'];

/** What comes on request, below a task's ranking. */
export function TaskAnalysis({ task }: { task: TaskResults }): ReactElement | null {
  const { t } = useTranslation('analysis');
  const filters = useUrlFilters<'open'>();
  const nameOf = useColumnName();
  const { lenient } = useResultsView();
  const [chosen, setChosen] = useState<string>();
  const hasPair = task.runs.filter(({ detailed }) => detailed).length > 1;
  const isLabelled = hasLabels(task);
  const offered: Part[] = [
    ...(isLabelled ? [] : (['tables'] as const)),
    'significance',
    'charts',
    ...(hasPair ? (['compare', 'variants'] as const) : []),
    ...(task.live ? FOR_ORGANIZERS.filter((one) => isLabelled || one !== 'reliability') : []),
  ];
  const part =
    offered.find((one) => filters.get('open') === `${task.id}/${one}`) ?? (isLabelled ? undefined : 'tables');
  // Questions and judgments are examined under the task's own credit.
  const all = mainColumns(task, lenient && !FOR_ORGANIZERS.some((one) => one === part));
  const columns = part === 'questions' ? all.filter((one) => all.find(({ unit }) => unit === one.unit) === one) : all;
  const column = columns.find(({ key }) => key === chosen) ?? columns[0];
  if (!column) return null;
  const Shown = part && PARTS[part];
  return (
    <Stack>
      <Group gap="xs" justify="space-between">
        <Group gap="xs">
          {offered.map((one) => (
            <Button
              key={one}
              size="xs"
              variant={one === part ? 'filled' : 'default'}
              aria-expanded={one === part}
              onClick={() => filters.set({ open: one === part ? '' : `${task.id}/${one}` })}
            >
              {t(`parts.${one}`)}
            </Button>
          ))}
        </Group>
        {part && part !== 'tables' && (isLabelled || part !== 'questions') && (
          <NativeSelect
            size="xs"
            aria-label={t('measure')}
            data={columns.map((one) => ({
              value: one.key,
              label: part === 'questions' ? t(`units.${one.unit}`) : nameOf(one),
            }))}
            value={column.key}
            onChange={(event) => setChosen(event.currentTarget.value)}
          />
        )}
      </Group>
      <Suspense fallback={<Loading />}>{Shown && <Shown task={task} column={column} />}</Suspense>
    </Stack>
  );
}
