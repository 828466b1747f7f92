import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Section, UnlessArchived } from '../../base/ui';
import { ExtensionsCard } from './ExtensionsCard';
import { ScheduleForm } from './ScheduleForm';
import { SuspensionCard } from './SuspensionCard';

export function ScheduleTab(): ReactElement {
  const { t } = useTranslation('schedule');
  return (
    <Stack gap="lg">
      <Section title={t('dates.title')}>
        <ScheduleForm />
      </Section>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <ExtensionsCard />
        <UnlessArchived>
          <SuspensionCard />
        </UnlessArchived>
      </SimpleGrid>
    </Stack>
  );
}
