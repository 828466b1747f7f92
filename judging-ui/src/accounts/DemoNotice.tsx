import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useUser } from '../base/api/session';

/** Tells a demo account's user how to go on to a real campaign. */
export function DemoNotice(): ReactElement | null {
  const { t } = useTranslation('accounts');
  if (!useUser()?.isDemo) return null;
  return (
    <Alert role="note" title={t('demo.title')} mb="lg">
      {t('demo.help')}
    </Alert>
  );
}
