import { Button, Code, Stack, Text } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { CheckIcon, CopyIcon } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import classes from './home.module.css';

export function Citation({ text }: { text: string }): ReactElement {
  const { t } = useTranslation(['home', 'shared']);
  const clipboard = useClipboard();
  const block = useRef<HTMLElement>(null);
  const Icon = clipboard.copied ? CheckIcon : CopyIcon;

  // Over plain HTTP the browser has no clipboard, so the text is also selected.
  function copy(): void {
    if (block.current) getSelection()?.selectAllChildren(block.current);
    clipboard.copy(text);
  }

  return (
    <Stack gap="sm" align="flex-start">
      <Code block ref={block} w="100%" p="md" fz="sm" className={classes['citation']}>
        {text}
      </Code>
      <Button variant="default" leftSection={<Icon size={16} aria-hidden />} onClick={copy} aria-live="polite">
        {t(clipboard.copied ? 'shared:copied' : 'copyCitation')}
      </Button>
      {clipboard.error && (
        <Text size="sm" role="status">
          {t('shared:copyByHand')}
        </Text>
      )}
    </Stack>
  );
}
