import { Anchor, Button, Stack, Text } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { api, type Schemas, unwrap } from '../base/api/client';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { QueryBoundary } from '../base/shared/QueryBoundary';
import { EntryCard } from './EntryCard';
import { LoginField } from './fields';

export function ForgotPage(): ReactElement {
  const { t } = useTranslation('accounts');
  const offer = useQuery({ queryKey: ['password-reset'], queryFn: () => unwrap(api.GET('/api/password-reset')) });
  const form = useForm({ initialValues: { login: '' }, validate: { login: isNotEmpty(t('fields.required')) } });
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
            <form onSubmit={form.onSubmit((values) => ask.mutate(values))}>
              <Stack>
                <LoginField autoFocus description={t('forgot.help')} {...form.getInputProps('login')} />
                <ErrorAlert error={ask.error} />
                <Button type="submit" loading={ask.isPending}>
                  {t('forgot.submit')}
                </Button>
              </Stack>
            </form>
          )
        }
      </QueryBoundary>
      <Anchor component={Link} to="/sign-in" size="sm">
        {t('link.signIn')}
      </Anchor>
    </EntryCard>
  );
}
