import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink, Section } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { useReports } from '../../questions/queries';

/** The judges' open flags. They are dealt with beside the teams' reports. */
export function FlagsCard(): ReactElement | null {
  const { t } = useTranslation('supervision');
  const { path } = useTask();
  const flags = useReports().data?.filter(({ judge, closed }) => judge !== null && !closed) ?? [];
  if (flags.length === 0) return null;
  const link = (
    <PageLink to={`${taskPath(path.campaign, path.task)}/questions?view=reports`} size="sm">
      {t('flags.open')}
    </PageLink>
  );
  return (
    <Section title={t('flags.title')} aside={link}>
      {flags.map(({ id, question, judge, message }) => (
        <div key={id}>
          <Text size="sm" fw={600}>{`${question} · ${judge}`}</Text>
          <Text size="sm" lineClamp={3}>
            {message}
          </Text>
        </div>
      ))}
    </Section>
  );
}
