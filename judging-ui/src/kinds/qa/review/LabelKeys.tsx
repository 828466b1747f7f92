import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../../../src/kinds/qa/scoring/items';
import type { Label, Unit } from '../../../../../src/evaluation/model';
import { ShortcutButton } from '../../../judging/adjudication/ShortcutButton';
import { LABEL_LOOKS } from '../../LabelBadge';
import { LABEL_KEYS } from '../logic/keymap';

interface LabelKeysProps {
  unit: Unit;
  disabled: boolean;
  onLabel: (label: Label) => void;
}

export function LabelKeys({ unit, disabled, onLabel }: LabelKeysProps): ReactElement {
  const { t } = useTranslation('judging');
  return (
    <Group gap={6}>
      {labelsFor(unit).map((label) => (
        <ShortcutButton
          key={label}
          shortcut={LABEL_KEYS[label]}
          color={LABEL_LOOKS[label].color}
          variant="light"
          disabled={disabled}
          onClick={() => onLabel(label)}
        >
          {t(`labels.${label}`)}
        </ShortcutButton>
      ))}
    </Group>
  );
}
