import { Button, Group, Stack, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../api/client';
import { Fact, Facts } from '../campaigns/Facts';
import { useTask } from '../campaigns/scope';
import { ConfirmDialog } from '../shared/ConfirmDialog';
import { type Run, useRuns } from './queries';
import { type System, SystemFields, systemOf } from './SystemFields';

export function SystemFacts({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task, path } = useTask();
  const { refetch } = useRuns();
  const [draft, setDraft] = useState<System | null>(null);
  const save = useMutation({
    mutationFn: (body: System) =>
      unwrap(
        api.PATCH('/api/campaigns/{campaign}/tasks/{task}/runs/{run}', {
          params: { path: { ...path, run: run.id } },
          body,
        }),
      ),
    async onSuccess() {
      await refetch();
      setDraft(null);
    },
  });
  const editable =
    run.team === campaign.team &&
    run.status === 'accepted' &&
    (task.timeline.phase === 'open' || run.standing === 'later');
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={3}>{t('system.title')}</Title>
        {editable && (
          <Button variant="default" size="xs" onClick={() => setDraft(systemOf(run))}>
            {t('system.edit')}
          </Button>
        )}
      </Group>
      <Facts>
        <Fact name={t('system.method')}>{t(`system.${run.method ?? 'unsaid'}`)}</Fact>
        {(['description', 'resources'] as const).map((field) => (
          <Fact key={field} name={t(`system.${field}`)}>
            <span style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{run[field] || t('system.unsaid')}</span>
          </Fact>
        ))}
        <Fact name={t('system.sharing')}>
          {t(run.shareable || run.imported ? 'system.shareable' : 'system.private')}
        </Fact>
      </Facts>
      {draft && (
        <ConfirmDialog
          opened
          title={t('system.edit')}
          confirmLabel={t('system.save')}
          loading={save.isPending}
          error={save.error}
          onConfirm={() => save.mutate(draft)}
          onClose={() => setDraft(null)}
        >
          <Stack>
            <SystemFields value={draft} onChange={setDraft} />
          </Stack>
        </ConfirmDialog>
      )}
    </Stack>
  );
}
