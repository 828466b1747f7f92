import { Alert, Stack } from '@mantine/core';
import { TriangleAlertIcon } from 'lucide-react';
import { type ReactElement, useEffect, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import { sum } from '../../../../src/evaluation/collections';
import { useSession } from '../../base/api/session';
import { SaveAlerts } from '../screen/Saving';
import { queueOnScreen, sendMyLabels, someAreFragile, useQueues } from './queues';

/** On every page: sends the labels that this browser still has, and tells of those that it cannot send. */
export function UnsentLabels(): ReactElement | null {
  const { t } = useTranslation('judging');
  const session = useSession().data;
  const queues = useQueues();
  const onScreen = useSyncExternalStore(queueOnScreen.subscribe, queueOnScreen.snapshot);
  const user = session?.user?.id;
  const token = session?.csrfToken;
  useEffect(sendMyLabels, [user, token]);

  const count = sum(queues, ({ owner, queue }) => (owner.user === user ? 0 : queue.unsaved));
  const troubled = queues.filter(({ owner, queue }) => {
    const { error, refused, uncounted } = queue.snapshot();
    return owner.user === user && queue !== onScreen && (error !== null || refused.length + uncounted.length > 0);
  });
  if (!session || count + troubled.length === 0) return null;
  return (
    <Stack gap="xs" mb="md">
      {count > 0 && (
        <Alert color="yellow" py={8} icon={<TriangleAlertIcon aria-hidden />}>
          {t(user ? 'save.ofAnother' : 'save.expired', { count })} {someAreFragile() && t('save.fragile')}
        </Alert>
      )}
      {troubled.map(({ name, owner, queue }) => (
        <SaveAlerts key={name} queue={queue} about={`${owner.campaign} / ${owner.task}`} />
      ))}
    </Stack>
  );
}
