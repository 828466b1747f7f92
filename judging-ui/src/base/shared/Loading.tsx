import { Group, Loader, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

export function Loading(): ReactElement {
  const { t } = useTranslation();
  return (
    <Group role="status" justify="center" gap="sm" py="xl">
      <Loader size="sm" />
      <Text c="dimmed">{t('loading')}</Text>
    </Group>
  );
}
