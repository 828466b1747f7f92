import { Badge } from '@mantine/core';
import { type Icon, IconCheck, IconFileOff, IconTilde, IconX } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Label } from '../../../../src/evaluation/model';

export const LABEL_LOOKS: Record<Label, { color: string; Icon: Icon }> = {
  correct: { color: 'teal', Icon: IconCheck },
  incorrect: { color: 'red', Icon: IconX },
  inexact: { color: 'orange', Icon: IconTilde },
  unsupported: { color: 'violet', Icon: IconFileOff },
};

export function LabelBadge({ label, strong = false }: { label: Label; strong?: boolean }): ReactElement {
  const { t } = useTranslation('judging');
  const { color, Icon } = LABEL_LOOKS[label];
  return (
    <Badge
      component="span"
      color={color}
      variant={strong ? 'filled' : 'light'}
      flex="none"
      px={6}
      leftSection={<Icon size={14} stroke={2.5} aria-hidden />}
    >
      {t(`labels.${label}`)}
    </Badge>
  );
}
