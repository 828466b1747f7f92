import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';

/** For the organizer's dashboard. */
export function WaitingForDocuments({ count }: { count: number }): ReactElement {
  const { t } = useTranslation('corpus');
  const { path } = useTask();
  return (
    <Alert role="status" color="orange">
      {t('cited.keptFromJudges', { count })}{' '}
      <PageLink to={`${taskPath(path.campaign, path.task)}/corpus`} inherit>
        {t('cited.upload')}
      </PageLink>
    </Alert>
  );
}
