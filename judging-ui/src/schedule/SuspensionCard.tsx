import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../api/client';
import { useTask } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { ConfirmDialog } from '../shared/ConfirmDialog';
import { ErrorAlert } from '../shared/ErrorAlert';
import { useRefresh } from './queries';
import { ReasonField } from './ReasonField';
import { TimeField } from './TimeField';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/suspension';

export function SuspensionCard(): ReactElement {
  const { t } = useTranslation('schedule');
  const { suspension } = useTask().task.timeline;
  return (
    <Section title={t('suspension.title')}>
      <Text size="sm" c="dimmed">
        {t('suspension.help')}
      </Text>
      <SuspensionForm key={suspension?.since} />
    </Section>
  );
}

function SuspensionForm(): ReactElement {
  const { t } = useTranslation('schedule');
  const { task, path } = useTask();
  const { suspension } = task.timeline;
  const refresh = useRefresh();
  const [reason, setReason] = useState(suspension?.reason ?? '');
  const [until, setUntil] = useState(suspension?.until ?? '');
  const [confirming, setConfirming] = useState(false);
  const suspend = useMutation({
    mutationFn: () => unwrap(api.PUT(ROUTE, { params: { path }, body: { reason, until: until || undefined } })),
    onSuccess: refresh,
  });
  const resume = useMutation({ mutationFn: () => unwrap(api.DELETE(ROUTE, { params: { path } })), onSuccess: refresh });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        suspend.mutate();
      }}
    >
      <Stack>
        <ReasonField value={reason} onChange={setReason} />
        <TimeField label={t('suspension.until')} value={until} onChange={setUntil} />
        <ErrorAlert error={suspend.error} />
        <Group>
          {suspension && <Button onClick={() => setConfirming(true)}>{t('suspension.resume')}</Button>}
          <Button type="submit" variant="default" loading={suspend.isPending}>
            {t(suspension ? 'suspension.update' : 'suspension.suspend')}
          </Button>
        </Group>
      </Stack>
      <ConfirmDialog
        opened={confirming}
        title={t('suspension.resume')}
        confirmLabel={t('suspension.resume')}
        loading={resume.isPending}
        error={resume.error}
        onConfirm={() => resume.mutate()}
        onClose={() => setConfirming(false)}
      >
        {t('suspension.resumeHelp')}
      </ConfirmDialog>
    </form>
  );
}
