import { Divider } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CopyField, Details, Hint, QueryBoundary, Section, UnlessArchived } from '../base/ui';
import { useModelChoice } from '../campaigns/endpoints/ModelChoice';
import { useTask } from '../campaigns/scope';
import { GradingStatus } from './GradingStatus';
import { isOn, useGradings } from './queries';
import { StartForm } from './StartForm';

export function GraderCard(): ReactElement {
  const { t } = useTranslation('grading');
  const { path } = useTask();
  const query = useGradings('pool');
  const choice = useModelChoice(query.data?.pool);
  const command = `palmares grade --campaign ${path.campaign} --task ${path.task} --endpoint URL --model NAME`;
  const field = <CopyField label={t('command')} value={command} />;
  return (
    <Section title={t('pool.title')}>
      <Hint maw="95ch">{t('pool.help')}</Hint>
      <QueryBoundary query={query}>
        {({ pool }) => (
          <>
            {pool && <GradingStatus grading={pool} purpose="pool" />}
            {choice.chosen && !isOn(pool, 'pool') && (
              <UnlessArchived>
                {pool && <Divider />}
                <StartForm purpose="pool" choice={choice} last={pool} />
              </UnlessArchived>
            )}
          </>
        )}
      </QueryBoundary>
      <UnlessArchived>
        {choice.chosen ? <Details summary={t('own')}>{field}</Details> : <Hint maw="95ch">{t('noEndpoint')}</Hint>}
        {!choice.chosen && field}
      </UnlessArchived>
    </Section>
  );
}
