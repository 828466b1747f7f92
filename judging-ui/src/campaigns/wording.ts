import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { useLocale } from '../base/i18n/language';

/** Labels as words in a sentence: “correct” or “unsupported”. */
export function useLabelList(): (labels: readonly Schemas['Label'][]) => string {
  const { t } = useTranslation('campaigns');
  const list = new Intl.ListFormat(useLocale(), { type: 'disjunction' });
  return (labels) => list.format(labels.map((label) => t('quoted', { text: t(`labels.${label}`) })));
}
