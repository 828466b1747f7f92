import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert, Section, useArchived } from '../../base/ui';
import { type Choice, useModelChoice } from '../../campaigns/endpoints/ModelChoice';
import { LatestRun } from './LatestRun';
import { useSystems } from './queries';
import { SystemForm } from './SystemForm';

/** Nothing unless the operator has named an endpoint. */
export function SystemsCard(): ReactElement | null {
  const models = useModelChoice();
  const isArchived = useArchived();
  return models.chosen && !isArchived ? <Card models={models} /> : null;
}

function Card({ models }: { models: Choice }): ReactElement | null {
  const { t } = useTranslation('systems');
  const { data, error } = useSystems();
  if (!data) return <ErrorAlert error={error} />;
  const { systems, latest } = data;
  if (systems.length === 0 && !latest) return null;
  return (
    <Section title={t('title')}>
      <Text size="sm" maw="80ch">
        {t('help')}
      </Text>
      {latest && <LatestRun run={latest} />}
      <div hidden={latest?.state === 'running'}>
        <SystemForm systems={systems} models={models} />
      </div>
    </Section>
  );
}
