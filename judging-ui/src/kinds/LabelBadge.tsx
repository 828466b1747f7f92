import './label-badge.css';
import { CheckIcon, EqualApproximatelyIcon, FileXIcon, type LucideIcon, XIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Label } from '../../../src/evaluation/model';

export const LABEL_LOOKS: Record<Label, { color: string; Icon: LucideIcon }> = {
  correct: { color: 'teal', Icon: CheckIcon },
  incorrect: { color: 'red', Icon: XIcon },
  inexact: { color: 'orange', Icon: EqualApproximatelyIcon },
  unsupported: { color: 'violet', Icon: FileXIcon },
};

export function LabelBadge({ label, strong = false }: { label: Label; strong?: boolean }): ReactElement {
  const { t } = useTranslation('judging');
  return <NamedBadge label={label} strong={strong} name={t(`labels.${label}`)} />;
}

/** Plain elements and no hook: one key press may draw dozens. */
export function NamedBadge({ label, name, strong }: { label: Label; name: string; strong?: boolean }): ReactElement {
  const { color, Icon } = LABEL_LOOKS[label];
  return (
    <span
      className="label-badge"
      style={{
        background: `var(--mantine-color-${color}-${strong ? 'filled' : 'light'})`,
        color: `var(--mantine-color-${strong ? 'white' : `${color}-light-color`})`,
      }}
    >
      <Icon size={14} strokeWidth={2.5} aria-hidden />
      {name}
    </span>
  );
}
