import { useTranslation } from 'react-i18next';
import { QUESTION_TYPES } from '../../../src/evaluation/model';
import { useLanguage } from '../base/i18n/language';
import type { Column, TaskResults } from './columns';

export function useSubsetName(): (subset: string) => string {
  const { t } = useTranslation(['results', 'campaigns']);
  return (subset) => {
    const type = QUESTION_TYPES.find((one) => one === subset);
    if (type) return t(`campaigns:types.${type}`);
    if (subset === 'all') return t('subsets.all');
    if (subset === 'wording=original') return t('subsets.original');
    return subset === 'wording=reworded' ? t('subsets.reworded') : subset;
  };
}

/** "MRR (short answers)". */
export function useColumnName(): (column: Pick<Column, 'unit' | 'measure' | 'bare'>) => string {
  const { t } = useTranslation('results');
  const language = useLanguage();
  return ({ unit, measure, bare }) => measure.title[language] + (bare ? '' : ` (${t(`units.${unit}`).toLowerCase()})`);
}

/** A run's name, with its team's if another run has the same. */
export function runName({ runs }: TaskResults, id: string): string {
  const run = runs.find((one) => one.id === id);
  if (!run) return '—';
  return runs.some((other) => other !== run && other.name === run.name) ? `${run.name} (${run.team})` : run.name;
}
