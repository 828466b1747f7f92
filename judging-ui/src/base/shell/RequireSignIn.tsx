import { Alert, Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate, Outlet, useLocation } from 'react-router';
import { SignInAgain } from '../../accounts/SignInAgain';
import { canComeBack, useSession } from '../api/session';

export function RequireSignIn(): ReactElement {
  const { t } = useTranslation('shell');
  const { user, expired } = useSession().data ?? {};
  const { pathname, search, hash } = useLocation();

  if (!user) {
    const next = pathname + search + hash;
    return <Navigate replace to={next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`} />;
  }
  return (
    <>
      {!canComeBack(user) && pathname === '/' && (
        <Alert color="yellow" mb="lg" role="note">
          {t('noPassword.reminder')}{' '}
          <Anchor component={Link} to="/account" inherit c="inherit">
            {t('noPassword.choose')}
          </Anchor>
        </Alert>
      )}
      {/* The key drops every page's state when someone else signs in. */}
      <Outlet key={user.id} />
      {expired && <SignInAgain user={user} />}
    </>
  );
}
