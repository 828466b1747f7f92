import type { ComponentType, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { ApiError } from '../base/api/client';
import { useUser } from '../base/api/session';
import { ButtonLink } from '../base/ui';
import { EntryCard } from './EntryCard';

export interface LinkProps {
  token: string;
}

export const isDeadLink = (error: unknown): boolean => error instanceof ApiError && error.code === 'dead-link';

/** Gives a page the token of its one-time link, and starts it afresh when another link is opened in the same tab. */
export function LinkPage({ page: Page }: { page: ComponentType<LinkProps> }): ReactElement {
  const token = useLocation().hash.slice(1);
  return token ? <Page key={token} token={token} /> : <DeadLink cause="incomplete" />;
}

export function DeadLink({ cause = 'used' }: { cause?: 'used' | 'incomplete' }): ReactElement {
  const { t } = useTranslation(['accounts', 'shared']);
  const user = useUser();
  return (
    <EntryCard title={t('link.title')} description={t(`link.${cause}`)}>
      <ButtonLink to={user ? '/' : '/sign-in'}>{user ? t('shared:notFound.home') : t('link.signIn')}</ButtonLink>
    </EntryCard>
  );
}
