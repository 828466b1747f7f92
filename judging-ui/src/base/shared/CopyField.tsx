import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { CheckIcon, CopyIcon } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useUnsaved } from './unsaved';

interface Props {
  label: string;
  value: string;
  description?: string;
  /** The server will not show it again: until it is copied, leaving asks first. */
  shownOnce?: boolean;
}

/** A link or a token to pass on. Over plain HTTP the browser has no clipboard, so the text is also selected. */
export function CopyField({ label, value, description, shownOnce = false }: Props): ReactElement {
  const { t } = useTranslation();
  const clipboard = useClipboard();
  const input = useRef<HTMLInputElement>(null);
  const [copiedValue, setCopiedValue] = useState<string | null>(null);
  const Icon = clipboard.copied ? CheckIcon : CopyIcon;
  if (clipboard.copied && copiedValue !== value) setCopiedValue(value);
  useUnsaved(shownOnce && copiedValue !== value, 'shownOnce');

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
          onCopy={() => setCopiedValue(value)}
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
