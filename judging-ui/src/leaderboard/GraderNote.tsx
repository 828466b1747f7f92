import { Alert } from '@mantine/core';
import { BotIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

/** Stands beside every figure of a board that a model grades. */
export function GraderNote({ grader }: { grader?: string }): ReactElement | null {
  const { t } = useTranslation('leaderboard');
  if (grader === undefined) return null;
  return (
    <Alert role="note" color="gray" icon={<BotIcon size={20} />}>
      {t('graded', { grader })}
    </Alert>
  );
}
