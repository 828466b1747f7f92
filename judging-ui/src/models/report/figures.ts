import { useLocale } from '../../base/i18n/language';

interface Figures {
  plain: (value: number) => string;
  signed: (value: number) => string;
}

export function useScoreFigures(): Figures {
  const locale = useLocale();
  const digits = { minimumFractionDigits: 3, maximumFractionDigits: 3 };
  return {
    plain: (value) => value.toLocaleString(locale, digits),
    signed: (value) => value.toLocaleString(locale, { ...digits, signDisplay: 'exceptZero' }).replace('-', '−'),
  };
}
