import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

export function ArchivedBanner(): ReactElement {
  const { t } = useTranslation('archive');
  return (
    <Alert role="note" color="yellow" mb="md">
      {t('banner')}
    </Alert>
  );
}
