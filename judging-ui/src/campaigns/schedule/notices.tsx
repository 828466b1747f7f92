import { Alert, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DateTime } from '../../base/ui';
import { useTask } from '../scope';

export function SuspensionBanner(): ReactElement | null {
  const { t } = useTranslation('schedule');
  const { campaign, task } = useTask();
  const { suspension, questionsAt, deadline } = task.timeline;
  if (!suspension) return null;
  const { reason, until } = suspension;
  const uploadsResume = until && questionsAt && questionsAt <= until && (!deadline || until < deadline);
  return (
    <Alert role="note" color="yellow" title={t('suspension.banner')} mb="md" style={{ overflowWrap: 'anywhere' }}>
      <div>{reason}</div>
      {until ? (
        <>
          {t(uploadsResume ? 'suspension.resumes' : 'suspension.ends')}{' '}
          <DateTime value={until} timeZone={campaign.timezone} />
        </>
      ) : (
        t('suspension.noEnd')
      )}
    </Alert>
  );
}

/** Why the deadline is not the scheduled one, or why the task is still open after it. */
export function ExtensionNote(): ReactElement {
  const { t } = useTranslation('schedule');
  const { campaign, task } = useTask();
  const { extension, deadline, phase } = task.timeline;
  return (
    <>
      {extension && (
        <Text size="sm">
          {t(extension.forAll ? 'extensions.forAll' : 'extensions.forYou', { reason: extension.reason })}
        </Text>
      )}
      {phase === 'open' && deadline && deadline <= campaign.now && <Text size="sm">{t('extensions.stillOpen')}</Text>}
    </>
  );
}
