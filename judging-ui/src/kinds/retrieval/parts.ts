import i18next from 'i18next';
import type { Task } from '../../campaigns/scope';
import type { ResultParts } from '../result-parts';

export const retrievalResultParts: ResultParts = {
  exports: [{ route: 'trec', label: () => i18next.t('retrieval:trec'), forOrganizers: true }],
};

export function retrievalResponseRules({ rules }: Task): string[] {
  return [i18next.t('retrieval:rules', { count: rules.maxAnswers.factual })];
}
