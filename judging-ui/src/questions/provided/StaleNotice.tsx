import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Ranking } from './queries';

export function StaleNotice({ changedQuestions, corpusChanged }: Ranking): ReactElement | null {
  const { t } = useTranslation('provided');
  const causes = [
    changedQuestions > 0 && t('changedQuestions', { number: String(changedQuestions) }),
    corpusChanged && t('corpusChanged'),
  ].filter((cause) => cause !== false);
  if (causes.length === 0) return null;
  return (
    <Alert color="yellow" role="status" title={t('stale')}>
      {causes.join(' ')}
    </Alert>
  );
}
