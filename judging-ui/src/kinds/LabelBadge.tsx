import './label-badge.css';
import { type Icon, IconCheck, IconFileOff, IconTilde, IconX } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Label } from '../../../src/evaluation/model';

export const LABEL_LOOKS: Record<Label, { color: string; Icon: Icon }> = {
  correct: { color: 'teal', Icon: IconCheck },
  incorrect: { color: 'red', Icon: IconX },
  inexact: { color: 'orange', Icon: IconTilde },
  unsupported: { color: 'violet', Icon: IconFileOff },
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
      <Icon size={14} stroke={2.5} aria-hidden />
      {name}
    </span>
  );
}
