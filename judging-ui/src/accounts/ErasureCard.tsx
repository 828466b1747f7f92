import { Button, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { forgetKeptInEveryTab } from '../base/api/kept';
import type { User } from '../base/api/session';
import { Section } from '../campaigns/Section';
import { ConsentDialog, needsConsent } from '../base/shared/ConsentDialog';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { PasswordField } from './fields';

export function ErasureCard({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  const [password, setPassword] = useState('');
  const erase = useMutation({
    mutationFn: (confirm: boolean) => unwrap(api.POST('/api/account/erasure', { body: { password, confirm } })),
    onSuccess() {
      forgetKeptInEveryTab();
      window.location.assign('/sign-in');
    },
  });
  return (
    <Section title={t('erasure.title')}>
      <Text size="sm" c="dimmed">
        {t('erasure.help')}
      </Text>
      <form onSubmit={(event) => (event.preventDefault(), erase.mutate(false))}>
        <Stack>
          {user.hasPassword && (
            <PasswordField
              label={t('erasure.password')}
              autoComplete="off"
              value={password}
              onChange={({ target }) => setPassword(target.value)}
            />
          )}
          {!needsConsent(erase.error) && <ErrorAlert error={erase.error} />}
          <Button type="submit" color="red" loading={erase.isPending} style={{ alignSelf: 'flex-start' }}>
            {t('erasure.title')}
          </Button>
        </Stack>
      </form>
      <ConsentDialog error={erase.error} onConfirm={() => erase.mutate(true)} onClose={erase.reset} />
    </Section>
  );
}
