import { Group, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router';
import { api, unwrap } from '../../base/api/client';
import { ConfirmButton, Hint, NotFoundPage, Section, UnlessArchived } from '../../base/ui';
import { LeaderboardForm } from '../../leaderboard/LeaderboardForm';
import { canSample, SampleSettings } from '../../judging/sampling/SampleSettings';
import { OwnMeasures } from '../../runs/external/OwnMeasures';
import { campaignPath, taskPath } from '../paths';
import { useTask } from '../scope';
import { STEPS } from './paths';
import { SideLayout, SideLink } from './SideLayout';
import { StepCard } from './steps';

/** The schedule has a tab of its own. */
const PAGES = STEPS.filter((step) => step !== 'schedule');

export function TaskSettingsTab(): ReactElement {
  const { t } = useTranslation(['setup', 'leaderboard', 'external', 'sampling']);
  const { task, path } = useTask();
  const { page = 'rules' } = useParams();
  const step = PAGES.find((one) => one === page);
  if (!step && page !== 'leaderboard' && page !== 'measures' && page !== 'sample') return <NotFoundPage />;
  const base = `${taskPath(path.campaign, path.task)}/settings`;
  const links = PAGES.map((one) => (
    <SideLink key={one} to={one === 'rules' ? base : `${base}/${one}`} label={t(`steps.${one}`)} />
  ));
  if (canSample(task)) links.push(<SideLink key="sample" to={`${base}/sample`} label={t('sampling:tab')} />);
  links.push(<SideLink key="measures" to={`${base}/measures`} label={t('external:tab')} />);
  links.push(<SideLink key="leaderboard" to={`${base}/leaderboard`} label={t('leaderboard:tab')} />);
  return (
    <SideLayout label={t('tab')} links={links}>
      <Stack gap="lg">
        {step && <StepCard step={step} title={t(`steps.${step}`)} />}
        {page === 'sample' && <SampleSettings linksToModels />}
        {page === 'measures' && <OwnMeasures />}
        {page === 'leaderboard' && (
          <Section title={t('leaderboard:title')}>
            <LeaderboardForm />
          </Section>
        )}
        <UnlessArchived>{step === 'rules' && <DeleteTask />}</UnlessArchived>
      </Stack>
    </SideLayout>
  );
}

function DeleteTask(): ReactElement {
  const { t } = useTranslation('setup');
  const { task, path } = useTask();
  const navigate = useNavigate();
  async function remove(): Promise<void> {
    await unwrap(api.DELETE('/api/campaigns/{campaign}/tasks/{task}', { params: { path } }));
    await navigate(`${campaignPath(path.campaign)}/settings`);
  }

  return (
    <Group>
      <ConfirmButton
        danger
        label={t('tasks.delete')}
        title={t('tasks.deleteTitle', { title: task.title })}
        button={{ variant: 'outline', color: 'red' }}
        act={remove}
      >
        {t('tasks.deleteWarning')}
      </ConfirmButton>
      <Hint>{t('tasks.deleteHelp')}</Hint>
    </Group>
  );
}
