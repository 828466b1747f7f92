import { Checkbox, NativeSelect, Paper, Stack, Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { organizes, useCampaign } from '../../campaigns/scope';
import { FormButtons } from '../FormButtons';
import { Dialog } from '../../base/shared/Dialog';
import { Markdown } from '../../base/shared/Markdown';
import { notifySuccess } from '../../base/shared/notify';
import { announcementsKey, ROUTE } from './queries';

export function AnnouncementDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation(['announcements', 'questions']);
  const campaign = useCampaign();
  const queryClient = useQueryClient();
  const required = isNotEmpty(t('questions:required'));
  const form = useForm({
    initialValues: { task: '', title: '', body: '', hold: false },
    validate: { title: required, body: required },
  });
  const { title, body, hold } = form.values;
  const tasks = campaign.tasks.filter(organizes);
  const task = tasks.find(({ id }) => id === form.values.task);
  const embargoed = task !== undefined && !task.timeline.questionsReleased;
  const post = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST(ROUTE, {
          params: { path: { campaign: campaign.id } },
          body: { task: task?.id, title, body, holdUntilRelease: embargoed && hold },
        }),
      ),
    onSuccess: async ({ held }) => {
      await queryClient.invalidateQueries({ queryKey: announcementsKey(campaign.id) });
      notifySuccess(t(held ? 'whyHeld' : 'form.sent'));
      onClose();
    },
  });
  return (
    <Dialog opened size="lg" title={t('write')} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit(() => post.mutate())}>
        <Stack gap="sm">
          <TextInput label={t('form.title')} required maxLength={200} data-autofocus {...form.getInputProps('title')} />
          <NativeSelect
            label={t('form.about')}
            data={[
              { value: '', label: t('wholeCampaign') },
              ...tasks.map((one) => ({ value: one.id, label: one.title })),
            ]}
            {...form.getInputProps('task')}
          />
          <Textarea
            label={t('form.body')}
            description={t('form.bodyHelp')}
            required
            autosize
            minRows={4}
            maxRows={12}
            {...form.getInputProps('body')}
          />
          {body.trim() && (
            <Paper withBorder p="sm" role="group" aria-label={t('form.preview')}>
              <Markdown lang={campaign.language}>{body}</Markdown>
            </Paper>
          )}
          {embargoed && <Checkbox label={t('form.hold')} {...form.getInputProps('hold', { type: 'checkbox' })} />}
          <FormButtons label={t('form.send')} mutation={post} onCancel={onClose} />
        </Stack>
      </form>
    </Dialog>
  );
}
