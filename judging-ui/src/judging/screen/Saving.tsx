import { Alert, Button, Group, Text } from '@mantine/core';
import { IconAlertTriangle, IconCloudCheck, IconCloudUpload } from '@tabler/icons-react';
import { type ReactElement, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useBlocker } from 'react-router';
import { messageOf } from '../../api/client';
import { ConfirmDialog } from '../../shared/ConfirmDialog';
import type { LabelQueue, QueuedLabel, QueueState } from '../saving/label-queue';

const LOOKS = {
  saved: { Icon: IconCloudCheck, color: 'dimmed' },
  saving: { Icon: IconCloudUpload, color: 'dimmed' },
  failed: { Icon: IconAlertTriangle, color: 'red' },
};

export function SaveStatus({ saving: { waiting, refused, error } }: { saving: QueueState }): ReactElement {
  const { t } = useTranslation('judging');
  const count = waiting.length + refused.length;
  const state = error || refused.length > 0 ? 'failed' : count > 0 ? 'saving' : 'saved';
  const { Icon, color } = LOOKS[state];
  return (
    <Text size="sm" c={color} fw={state === 'failed' ? 700 : undefined} className="with-icon" data-save={state}>
      <Icon size={18} aria-hidden />
      {state === 'failed' ? t('save.failed', { count }) : t(`save.${state}`)}
    </Text>
  );
}

const questionsOf = (labels: readonly QueuedLabel[]): string =>
  [...new Set(labels.map(({ question }) => question))].join(', ');

interface NoticeProps {
  color: string;
  children: string;
  actions: [name: string, run: () => void][];
}

function Notice({ color, children, actions }: NoticeProps): ReactElement {
  return (
    <Alert color={color} py={8} flex="none" icon={<IconAlertTriangle aria-hidden />}>
      <Group gap="xs">
        <Text size="sm" flex="1 1 20rem">
          {children}
        </Text>
        {actions.map(([name, run]) => (
          <Button key={name} variant="default" size="compact-sm" onClick={run}>
            {name}
          </Button>
        ))}
      </Group>
    </Alert>
  );
}

export function SaveAlerts({ queue, saving }: { queue: LabelQueue; saving: QueueState }): ReactElement {
  const { t } = useTranslation(['judging', 'shared']);
  const { error, refused, uncounted } = saving;
  const retry: NoticeProps['actions'][number] = [t('shared:retry'), () => queue.retry()];
  return (
    <>
      {error !== null && (
        <Notice color="red" actions={[retry]}>
          {`${t('save.retrying')} ${messageOf(error)}`}
        </Notice>
      )}
      {refused[0] && (
        <Notice color="red" actions={[retry, [t('save.discard'), () => queue.dismiss('refused')]]}>
          {t('save.refused', {
            count: refused.length,
            questions: questionsOf(refused.map(({ label }) => label)),
            cause: messageOf(refused[0].error),
          })}
        </Notice>
      )}
      {uncounted.length > 0 && (
        <Notice color="yellow" actions={[[t('shared:close'), () => queue.dismiss('uncounted')]]}>
          {t('save.uncounted', { count: uncounted.length, questions: questionsOf(uncounted) })}
        </Notice>
      )}
    </>
  );
}

/** Holds back a change of page until the labels are saved, or the judge insists. */
export function LeaveWarning({ unsaved }: { unsaved: number }): ReactElement {
  const { t } = useTranslation('judging');
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => unsaved > 0 && currentLocation.pathname !== nextLocation.pathname,
  );
  useEffect(() => {
    if (unsaved === 0) blocker.proceed?.();
  }, [unsaved, blocker]);
  return (
    <ConfirmDialog
      danger
      opened={blocker.state === 'blocked'}
      title={t('save.failed', { count: unsaved })}
      confirmLabel={t('save.leave')}
      onConfirm={() => blocker.proceed?.()}
      onClose={() => blocker.reset?.()}
    >
      {t('save.leaveWarning')}
    </ConfirmDialog>
  );
}
