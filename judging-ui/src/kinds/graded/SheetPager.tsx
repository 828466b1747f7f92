import { ChevronLeftIcon, ChevronRightIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { takeNoFocus } from '../../judging/screen/KeyButton';

const ICONS = { previous: <ChevronLeftIcon size={16} aria-hidden />, next: <ChevronRightIcon size={16} aria-hidden /> };

interface Props {
  place: number;
  total: number;
  onTurn: (by: 1 | -1) => void;
  children?: ReactNode;
}

/** Which text of how many. */
export function SheetPager({ place, total, onTurn, children }: Props): ReactElement {
  const { t } = useTranslation('graded');
  const button = (name: keyof typeof ICONS, by: 1 | -1, shortcut: string): ReactElement => (
    <button
      type="button"
      aria-label={t(name)}
      aria-keyshortcuts={shortcut}
      disabled={place + by < 0 || place + by >= total}
      onMouseDown={takeNoFocus}
      onClick={() => onTurn(by)}
    >
      {ICONS[name]}
    </button>
  );
  return (
    <div className="graded-pager">
      {children}
      {button('previous', -1, 'ArrowLeft')}
      <b aria-live="polite">{t('position', { n: place + 1, total })}</b>
      {button('next', 1, 'ArrowRight')}
    </div>
  );
}
