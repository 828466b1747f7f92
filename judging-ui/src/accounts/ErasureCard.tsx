import { useInputState } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { forgetKeptInEveryTab } from '../base/api/kept';
import type { User } from '../base/api/session';
import { Form, Hint, Section, useAction } from '../base/ui';
import { PasswordField } from './fields';

export function ErasureCard({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  const [password, setPassword] = useInputState('');
  const erase = useAction(
    (_: void, confirm) => unwrap(api.POST('/api/account/erasure', { body: { password, confirm } })),
    () => {
      forgetKeptInEveryTab();
      window.location.assign('/sign-in');
    },
  );
  return (
    <Section title={t('erasure.title')}>
      <Hint>{t('erasure.help')}</Hint>
      <Form action={erase} label={t('erasure.title')} button={{ color: 'red' }} onSubmit={() => erase.mutate()}>
        {user.hasPassword && (
          <PasswordField label={t('erasure.password')} autoComplete="off" value={password} onChange={setPassword} />
        )}
      </Form>
    </Section>
  );
}
