import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageHeader } from './PageHeader';
import { ButtonLink } from './text';

export function NotFoundPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <PageHeader title={t('notFound.title')} description={t('notFound.description')} />
      <ButtonLink to="/">{t('notFound.home')}</ButtonLink>
    </>
  );
}
