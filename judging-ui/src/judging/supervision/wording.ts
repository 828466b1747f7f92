import { useTranslation } from 'react-i18next';
import { useLocale } from '../../base/i18n/language';
import type { Judge } from './queries';

export const NO_FIGURE = '–';

type Figures = Record<'count' | 'coefficient' | 'share' | 'seconds' | 'hours', (value: number | null) => string>;

export function useFigures(): Figures {
  const locale = useLocale();
  const as = (options: Intl.NumberFormatOptions) => (value: number | null) =>
    value === null ? NO_FIGURE : value.toLocaleString(locale, options);
  const inUnit = (unit: string): Figures['hours'] => as({ style: 'unit', unit, maximumFractionDigits: 1 });
  return {
    count: as({ maximumFractionDigits: 0 }),
    coefficient: as({ minimumFractionDigits: 3 }),
    share: as({ style: 'percent', maximumFractionDigits: 1 }),
    seconds: inUnit('second'),
    hours: (hours) => (hours !== null && hours < 1 ? inUnit('minute')(Math.ceil(hours * 60)) : inUnit('hour')(hours)),
  };
}

/** A judge's name, with what tells them from a namesake. */
export function useJudgeName(judges: readonly Judge[]): (id: string | undefined) => string {
  const { t } = useTranslation('supervision');
  return (id) => {
    const judge = judges.find((one) => one.id === id);
    if (!judge) return NO_FIGURE;
    const hasNamesake = judges.some((other) => other !== judge && other.name === judge.name);
    if (!hasNamesake || judge.login === judge.name) return judge.name;
    return `${judge.name} (${judge.login ?? t('judges.imported')})`;
  };
}
