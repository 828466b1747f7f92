import { Button, getDefaultZIndex, Group, Stack, Text } from '@mantine/core';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DialogFrame } from './DialogFrame';
import type { Loss } from './unsaved';

interface Props {
  loss: Loss;
  onStay: () => void;
  onDiscard: () => void;
}

/** Asks before work is lost. Enter and Escape both keep it. */
export function DiscardQuestion({ loss, onStay, onDiscard }: Props): ReactElement {
  const { t } = useTranslation();
  // Staying puts the keyboard back in the field that was being filled in.
  const [focused] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => () => focused?.focus(), [focused]);

  return (
    <DialogFrame opened title={t(`unsaved.${loss}.title`)} zIndex={getDefaultZIndex('modal') + 1} onClose={onStay}>
      <Stack>
        <Text>{t(`unsaved.${loss}.text`)}</Text>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onStay} data-autofocus>
            {t(`unsaved.${loss}.stay`)}
          </Button>
          <Button color="red" onClick={onDiscard}>
            {t(`unsaved.${loss}.discard`)}
          </Button>
        </Group>
      </Stack>
    </DialogFrame>
  );
}
