import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { mergeNuggets, type Versions } from '../../../../../src/kinds/longform/merge-nuggets';

interface Props {
  versions: Versions;
  onKeep: (winner: 'mine' | 'theirs') => void;
}

/** Shows both sides of what a colleague also changed, and asks which to keep. */
export function Conflict({ versions, onKeep }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const { conflicts, ordersConflict } = mergeNuggets(versions, 'mine');

  function side(name: 'mine' | 'theirs', id: string): ReactElement {
    const nugget = versions[name].find((one) => one.id === id);
    const text = nugget ? `${nugget.text} (${t(nugget.importance)})` : t('conflict.deleted');
    return <Text size="sm">{t(`conflict.${name}`, { text })}</Text>;
  }

  return (
    <Alert color="yellow" title={t('conflict.title')}>
      <Stack gap="xs">
        {conflicts.map((id) => (
          <div key={id}>
            {side('theirs', id)}
            {side('mine', id)}
          </div>
        ))}
        {ordersConflict && <Text size="sm">{t('conflict.order')}</Text>}
        <Text size="sm">{t('conflict.help')}</Text>
        <Group gap="xs">
          <Button variant="default" onClick={() => onKeep('theirs')}>
            {t('conflict.keepTheirs')}
          </Button>
          <Button variant="default" onClick={() => onKeep('mine')}>
            {t('conflict.keepMine')}
          </Button>
        </Group>
      </Stack>
    </Alert>
  );
}
