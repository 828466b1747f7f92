import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router';
import { api, unwrap } from '../../base/api/client';
import { ConfirmDialog, Hint, NotFoundPage } from '../../base/ui';
import { campaignPath, taskPath } from '../paths';
import { useTask } from '../scope';
import { STEPS } from './paths';
import { refresh } from './queries';
import { SideLayout, SideLink } from './SideLayout';
import { StepCard } from './steps';

/** The schedule has a tab of its own. */
const PAGES = STEPS.filter((step) => step !== 'schedule');

export function TaskSettingsTab(): ReactElement {
  const { t } = useTranslation('setup');
  const { path } = useTask();
  const { page = 'rules' } = useParams();
  const step = PAGES.find((one) => one === page);
  if (!step) return <NotFoundPage />;
  const base = `${taskPath(path.campaign, path.task)}/settings`;
  const links = PAGES.map((one) => (
    <SideLink key={one} to={one === 'rules' ? base : `${base}/${one}`} label={t(`steps.${one}`)} />
  ));
  return (
    <SideLayout label={t('tab')} links={links}>
      <Stack gap="lg">
        <StepCard step={step} title={t(`steps.${step}`)} />
        {step === 'rules' && <DeleteTask />}
      </Stack>
    </SideLayout>
  );
}

function DeleteTask(): ReactElement {
  const { t } = useTranslation('setup');
  const { task, path } = useTask();
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE('/api/campaigns/{campaign}/tasks/{task}', { params: { path } })),
    async onSuccess() {
      await navigate(`${campaignPath(path.campaign)}/settings`);
      await refresh(path.campaign);
    },
  });
  return (
    <Group>
      <Button variant="outline" color="red" onClick={() => setAsking(true)}>
        {t('tasks.delete')}
      </Button>
      <Hint>{t('tasks.deleteHelp')}</Hint>
      <ConfirmDialog
        opened={asking}
        danger
        title={t('tasks.deleteTitle', { title: task.title })}
        confirmLabel={t('tasks.delete')}
        loading={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate()}
        onClose={() => {
          setAsking(false);
          remove.reset();
        }}
      >
        {t('tasks.deleteWarning')}
      </ConfirmDialog>
    </Group>
  );
}
