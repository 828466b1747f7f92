import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DateTime } from '../shared/DateTime';

interface Props {
  appealsUntil: string | null;
  appealsOpen: boolean;
  timeZone: string;
}

export function AppealWindow({ appealsUntil, appealsOpen, timeZone }: Props): ReactElement | null {
  const { t } = useTranslation('results');
  if (!appealsUntil) return null;
  return (
    <Alert color={appealsOpen ? 'blue' : 'gray'} role="note" py="xs">
      {appealsOpen ? (
        <>
          {t('window.open')} <DateTime value={appealsUntil} timeZone={timeZone} />. {t('window.how')}
        </>
      ) : (
        t('window.closed')
      )}
    </Alert>
  );
}
