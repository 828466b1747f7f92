import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useLocation, useSearchParams } from 'react-router';
import { useUser } from '../base/api/session';
import { Hint, PageLink } from '../base/ui';
import { EntryCard } from './EntryCard';
import { placeToReturnTo, ProviderButton } from './provider';
import { SignInForm } from './SignInForm';

/** Only a path of this site: `//host` and `/\host` would leave it. */
function destination(next: string | null): string {
  return next && /^\/(?![/\\])[^\s\\]*$/.test(next) ? next : '/';
}

export function SignInPage(): ReactElement {
  const { t } = useTranslation('accounts');
  const user = useUser();
  const [parameters] = useSearchParams();
  const { hash } = useLocation();

  // An invitation's token travels in the fragment, to stay out of every log.
  const next = destination(parameters.has('provider') ? placeToReturnTo() : (parameters.get('next') ?? '/') + hash);
  if (user) return <Navigate replace to={next} />;
  return (
    <EntryCard title={t('signIn.title')}>
      <ProviderButton next={next} or={t('provider.orPassword')} />
      <SignInForm />
      <PageLink to="/forgot-password" size="sm">
        {t('forgot.title')}
      </PageLink>
      <Hint>{t('signIn.noAccount')}</Hint>
    </EntryCard>
  );
}
