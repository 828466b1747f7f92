import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DateTime } from '../base/ui';

interface Props {
  appealsUntil: string | null;
  appealsOpen: boolean;
  timeZone: string;
  /** The verdicts are on this very page, so nobody needs sending to them. */
  besideVerdicts?: boolean;
}

export function AppealWindow({ appealsUntil, appealsOpen, timeZone, besideVerdicts }: Props): ReactElement | null {
  const { t } = useTranslation('results');
  if (!appealsUntil) return null;
  return (
    <Alert color={appealsOpen ? 'blue' : 'gray'} role="note" py="xs">
      {appealsOpen ? (
        <>
          {t('window.open')} <DateTime value={appealsUntil} timeZone={timeZone} />. {!besideVerdicts && t('window.how')}
        </>
      ) : (
        t('window.closed')
      )}
    </Alert>
  );
}
