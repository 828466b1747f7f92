import { Button, Group, Kbd } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../src/evaluation/items';
import type { Label, Unit } from '../../../src/evaluation/model';
import { LABEL_KEYS } from '../judging/logic/keymap';
import { LABEL_LOOKS } from '../judging/screen/LabelBadge';
import { useShortcuts } from './use-shortcuts';

interface Props {
  shortcut: string;
  onPress: () => void;
  disabled?: boolean;
  variant?: string;
  size?: string;
  color?: string;
  children: string;
}

/** A button that shows its key, and answers to it. */
export function KeyButton({ shortcut, onPress, variant = 'default', ...button }: Props): ReactElement {
  useShortcuts({ [shortcut]: !button.disabled && onPress });
  return (
    <Button
      {...button}
      variant={variant}
      px="xs"
      aria-keyshortcuts={shortcut}
      leftSection={
        <Kbd size="xs" aria-hidden>
          {{ Backspace: '⌫', Enter: '↵', Escape: 'Esc' }[shortcut] ?? shortcut}
        </Kbd>
      }
      // A clicked button would otherwise keep the focus, and Enter with it.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onPress}
    />
  );
}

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
        <KeyButton
          key={label}
          shortcut={LABEL_KEYS[label]}
          color={LABEL_LOOKS[label].color}
          variant="light"
          disabled={disabled}
          onPress={() => onLabel(label)}
        >
          {t(`labels.${label}`)}
        </KeyButton>
      ))}
    </Group>
  );
}
