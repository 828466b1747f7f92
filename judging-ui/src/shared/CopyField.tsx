import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { type ReactElement, useRef } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  label: string;
  value: string;
  description?: string;
}

/** A link or a token to pass on. Over plain HTTP the browser has no clipboard, so the text is also selected. */
export function CopyField({ label, value, description }: Props): ReactElement {
  const { t } = useTranslation();
  const clipboard = useClipboard();
  const input = useRef<HTMLInputElement>(null);
  const Icon = clipboard.copied ? IconCheck : IconCopy;

  function copy(): void {
    input.current?.select();
    clipboard.copy(value);
  }

  return (
    <Stack gap={4}>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <TextInput
          ref={input}
          readOnly
          flex={1}
          label={label}
          description={description}
          value={value}
          onFocus={(event) => event.currentTarget.select()}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        />
        <Button variant="default" leftSection={<Icon size={16} aria-hidden />} onClick={copy} aria-live="polite">
          {t(clipboard.copied ? 'copied' : 'copy')}
        </Button>
      </Group>
      {clipboard.error && (
        <Text size="sm" role="status">
          {t('copyByHand')}
        </Text>
      )}
    </Stack>
  );
}
