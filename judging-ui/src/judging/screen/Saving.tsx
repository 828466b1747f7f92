import { Alert, Button, Group, Text } from '@mantine/core';
import { CloudCheckIcon, CloudUploadIcon, TriangleAlertIcon } from 'lucide-react';
import { memo, type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useBlocker } from 'react-router';
import { groupBy } from '../../../../src/evaluation/collections';
import { messageOf } from '../../base/api/client';
import { ConfirmDialog, saveFile } from '../../base/ui';
import type { LabelQueue, QueuedLabel, QueueState } from '../saving/label-queue';
import { someAreFragile } from '../saving/queues';

const LOOKS = {
  saved: { Icon: CloudCheckIcon, color: 'dimmed' },
  saving: { Icon: CloudUploadIcon, color: 'dimmed' },
  notCounting: { Icon: TriangleAlertIcon, color: undefined },
  failed: { Icon: TriangleAlertIcon, color: 'red' },
};

export function SaveStatus({ saving: { waiting, refused, uncounted, error } }: { saving: QueueState }): ReactElement {
  if (error || refused.length > 0) return <StatusText state="failed" count={waiting.length + refused.length} />;
  if (waiting.length > 0) return <StatusText state="saving" count={0} />;
  return <StatusText state={uncounted.length > 0 ? 'notCounting' : 'saved'} count={uncounted.length} />;
}

const StatusText = memo(function StatusText(props: { state: keyof typeof LOOKS; count: number }): ReactElement {
  const { state, count } = props;
  const { t } = useTranslation('judging');
  const { Icon, color } = LOOKS[state];
  return (
    <Text size="sm" c={color} fw={state === 'failed' ? 700 : undefined} className="with-icon" data-save={state}>
      <Icon size={18} aria-hidden />
      {t(`save.${state}`, { count })}
    </Text>
  );
});

const questionsOf = (entries: readonly { label: QueuedLabel }[]): string =>
  [...new Set(entries.map(({ label }) => label.question))].join(', ');

interface NoticeProps {
  color: string;
  children: string;
  actions: [name: string, run: () => void][];
}

function Notice({ color, children, actions }: NoticeProps): ReactElement {
  return (
    <Alert color={color} py={8} flex="none" icon={<TriangleAlertIcon aria-hidden />}>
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

/** `about` names the task, away from its screen. The caller follows the queue's changes. */
export function SaveAlerts({ queue, about }: { queue: LabelQueue; about?: string }): ReactElement {
  const { t } = useTranslation(['judging', 'shared']);
  const { error, waiting, refused, uncounted, fragile } = queue.snapshot();
  const [downloaded, setDownloaded] = useState<string[]>([]);

  function download(): void {
    const labels = [...refused.map(({ label, cause }) => ({ ...label, refusal: cause })), ...waiting];
    saveFile('unsaved-labels.json', new Blob([JSON.stringify({ labels }, null, 2)], { type: 'application/json' }));
    setDownloaded(labels.map(({ id }) => id));
  }
  const actions: NoticeProps['actions'] = [
    [t('shared:retry'), () => queue.retry()],
    [t('save.download'), download],
  ];
  // No label is given up before there is a copy of it.
  const discard: NoticeProps['actions'] = refused.every(({ label }) => downloaded.includes(label.id))
    ? [[t('save.discard'), () => queue.dismiss('refused')]]
    : [];
  const place = about === undefined ? '' : `${about} — `;
  const count = about === undefined ? '' : `${t('save.failed', { count: waiting.length })}. `;
  const whyUncounted = [...groupBy(uncounted, ({ reason }) => reason ?? 'item-gone')].map(([reason, entries]) =>
    t(`save.uncounted.${reason}`, { count: entries.length, questions: questionsOf(entries) }),
  );
  return (
    <>
      {error !== null && (
        <Notice color={fragile ? 'red' : 'yellow'} actions={actions}>
          {`${place}${count}${messageOf(error)} ${t(fragile ? 'save.fragile' : 'save.retrying')}`}
        </Notice>
      )}
      {refused[0] && (
        <Notice color="red" actions={[...actions, ...discard]}>
          {place +
            t('save.refused', { count: refused.length, questions: questionsOf(refused), cause: refused[0].cause })}
        </Notice>
      )}
      {uncounted.length > 0 && (
        <Notice color="yellow" actions={[[t('shared:close'), () => queue.dismiss('uncounted')]]}>
          {place + whyUncounted.join(' ')}
        </Notice>
      )}
    </>
  );
}

/** Holds back a change of page until the labels are saved, or the judge insists. */
export function LeaveWarning({ unsaved }: { unsaved: number }): ReactElement | null {
  const { t } = useTranslation('judging');
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => unsaved > 0 && currentLocation.pathname !== nextLocation.pathname,
  );
  useEffect(() => {
    if (unsaved === 0) blocker.proceed?.();
  }, [unsaved, blocker]);
  if (blocker.state !== 'blocked') return null;
  return (
    <ConfirmDialog
      danger
      opened
      title={t('save.failed', { count: unsaved })}
      confirmLabel={t('save.leave')}
      onConfirm={() => blocker.proceed()}
      onClose={() => blocker.reset()}
    >
      {t(someAreFragile() ? 'save.fragile' : 'save.leaveWarning')}
    </ConfirmDialog>
  );
}
