import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageHeader } from '../shared/PageHeader';

export function CrashPage(): ReactElement {
  const { t } = useTranslation('shell');
  return (
    <>
      <PageHeader title={t('crash.title')} description={t('crash.description')} />
      <Button onClick={() => window.location.reload()}>{t('crash.reload')}</Button>
    </>
  );
}
