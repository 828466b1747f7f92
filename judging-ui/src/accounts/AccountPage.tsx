import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useUser } from '../base/api/session';
import { PageHeader } from '../base/ui';
import { ErasureCard } from './ErasureCard';
import { LoginsCard } from './LoginsCard';
import { NameCard } from './NameCard';
import { PasswordCard } from './PasswordCard';
import { ProviderCard } from './provider';
import { TokensCard } from './TokensCard';

export function AccountPage(): ReactElement | null {
  const { t } = useTranslation('accounts');
  const user = useUser();
  if (!user) return null;
  return (
    <Stack maw={720} mx="auto" gap={0}>
      <PageHeader
        title={t('account.title')}
        breadcrumbs={[]}
        description={t('account.description', { name: user.name, login: user.login })}
      />
      <Stack gap="lg">
        <NameCard user={user} />
        <PasswordCard user={user} />
        <ProviderCard user={user} />
        <LoginsCard />
        <TokensCard />
        <ErasureCard user={user} />
      </Stack>
    </Stack>
  );
}
