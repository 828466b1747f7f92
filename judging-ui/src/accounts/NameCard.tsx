import { Button, Stack, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { SESSION_KEY } from '../base/api/query-client';
import type { User } from '../base/api/session';
import { Section } from '../campaigns/Section';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { notifySuccess } from '../base/shared/notify';
import { useUnsaved } from '../base/shared/unsaved';
import { MAX_LENGTH } from './fields';

export function NameCard({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  const queryClient = useQueryClient();
  const form = useForm({ initialValues: { name: user.name }, validate: { name: isNotEmpty(t('fields.required')) } });
  useUnsaved(form.isDirty());
  const save = useMutation({
    mutationFn: (body: Schemas['Profile']) => unwrap(api.PATCH('/api/account', { body })),
    async onSuccess(_, saved) {
      form.resetDirty(saved);
      await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
      notifySuccess(t('profile.saved'));
    },
  });
  return (
    <Section title={t('profile.title')}>
      <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
        <Stack>
          <TextInput
            label={t('fields.name')}
            autoComplete="name"
            maxLength={MAX_LENGTH}
            {...form.getInputProps('name')}
          />
          <ErrorAlert error={save.error} />
          <Button type="submit" loading={save.isPending} style={{ alignSelf: 'flex-start' }}>
            {t('profile.submit')}
          </Button>
        </Stack>
      </form>
    </Section>
  );
}
