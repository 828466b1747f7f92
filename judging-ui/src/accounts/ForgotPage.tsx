import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { Form, PageLink, QueryBoundary, required, useGet } from '../base/ui';
import { EntryCard, WIDE } from './EntryCard';
import { LoginField } from './fields';

export function ForgotPage(): ReactElement {
  const { t } = useTranslation('accounts');
  const offer = useGet('/api/password-reset', {});
  const form = useForm({ initialValues: { login: '' }, validate: { login: required } });
  const ask = useMutation({
    mutationFn: (body: Schemas['PasswordResetRequest']) => unwrap(api.POST('/api/password-reset/request', { body })),
  });
  return (
    <EntryCard title={t('forgot.title')}>
      <QueryBoundary query={offer}>
        {({ byMail }) =>
          !byMail || ask.isSuccess ? (
            <Text role="status">{t(byMail ? 'forgot.sent' : 'forgot.noMail')}</Text>
          ) : (
            <Form
              action={ask}
              label={t('forgot.submit')}
              button={WIDE}
              onSubmit={form.onSubmit((values) => ask.mutate(values))}
            >
              <LoginField autoFocus description={t('forgot.help')} {...form.getInputProps('login')} />
            </Form>
          )
        }
      </QueryBoundary>
      <PageLink to="/sign-in" size="sm">
        {t('link.signIn')}
      </PageLink>
    </EntryCard>
  );
}
