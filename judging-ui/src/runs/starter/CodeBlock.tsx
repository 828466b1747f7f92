import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { CheckIcon, CopyIcon } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { useTranslation } from 'react-i18next';

/** Over plain HTTP the browser has no clipboard, so the button also selects the code. */
export function CodeBlock({ title, code }: { title: string; code: string }): ReactElement {
  const { t } = useTranslation(['starter', 'shared']);
  const clipboard = useClipboard();
  const block = useRef<HTMLElement>(null);
  const Icon = clipboard.copied ? CheckIcon : CopyIcon;

  function copy(): void {
    if (block.current) getSelection()?.selectAllChildren(block.current);
    clipboard.copy(code);
  }

  return (
    <Stack gap={4}>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm">{title}</Text>
        <Button
          variant="subtle"
          size="compact-sm"
          flex="none"
          leftSection={<Icon size={16} aria-hidden />}
          aria-label={clipboard.copied ? undefined : t('copyNamed', { name: title })}
          aria-live="polite"
          onClick={copy}
        >
          {t(clipboard.copied ? 'shared:copied' : 'shared:copy')}
        </Button>
      </Group>
      <Code ref={block} block mah={480} tabIndex={0} role="group" aria-label={title} translate="no">
        {code}
      </Code>
      {clipboard.error && (
        <Text size="sm" role="status">
          {t('shared:copyByHand')}
        </Text>
      )}
    </Stack>
  );
}
