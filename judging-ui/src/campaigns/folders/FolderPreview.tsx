import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Bullets } from '../../base/ui';
import { Differences, type Side } from './Differences';

interface Props {
  name: string;
  preview: Schemas['Job'];
  choices: Record<string, Side>;
  busy: boolean;
  onChoose: (ids: string[], side: Side) => void;
  onApply: () => void;
  onCancel: () => void;
}

export function FolderPreview({ name, preview, choices, busy, onChoose, onApply, onCancel }: Props): ReactElement {
  const { t } = useTranslation('folders');
  const { changes, differences } = preview;
  const open = differences.filter(({ id, kept }) => kept === null && !choices[id]).length;
  const hasConflicts = differences.some(({ changedBy }) => changedBy === 'conflict');
  return (
    <Stack>
      <Title order={3} style={{ overflowWrap: 'anywhere' }}>
        {t('update.preview', { name })}
      </Title>
      {changes.length === 0 && !hasConflicts && <Text size="sm">{t('update.nothing')}</Text>}
      <Bullets items={changes} />
      {(['conflict', 'server', 'folder'] as const).map((changedBy) => (
        <Differences
          key={changedBy}
          changedBy={changedBy}
          differences={differences}
          choices={choices}
          onChoose={onChoose}
        />
      ))}
      <Group>
        <Button disabled={open > 0} loading={busy} onClick={onApply}>
          {t('update.apply')}
        </Button>
        <Button variant="default" disabled={busy} onClick={onCancel}>
          {t('update.cancel')}
        </Button>
        <Text size="sm" role="status">
          {open > 0 && t('update.open', { count: open })}
        </Text>
      </Group>
    </Stack>
  );
}
