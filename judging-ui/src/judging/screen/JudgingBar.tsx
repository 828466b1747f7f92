import { Button, Group, Kbd, Progress, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink } from '../../base/ui';
import type { WorkSource, Overview } from '../work-sources';
import { type Panel, PANEL_KEYS } from '../logic/keymap';
import { timeLeft } from '../logic/pace';
import type { QueueState } from '../saving/label-queue';
import { SaveStatus } from './Saving';

interface Props {
  role: WorkSource['role'];
  taskTitle: string;
  taskPage: string;
  hasCorpus: boolean;
  overview: Overview | undefined;
  saving: QueueState;
  onOpen: (panel: Panel) => void;
}

export function JudgingBar({ role, taskTitle, taskPage, hasCorpus, overview, saving, onOpen }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const pace = overview?.remaining ? overview.secondsPerItem : null;
  const left = overview && pace ? timeLeft(overview.remaining, pace) : null;
  return (
    <div className="screen-bar">
      <TaskLink role={role} taskTitle={taskTitle} taskPage={taskPage} />
      {overview && (
        <div className="screen-line screen-pace">
          <ProgressBar percent={Math.floor((100 * overview.done) / Math.max(1, overview.done + overview.remaining))} />
          <span className="screen-remark screen-progress">
            {t(`${role}.done`, { count: overview.done })}, {t('remaining', { count: overview.remaining })}
            {left && ` · ${t(left.hours > 0 ? 'timeLeft.hours' : 'timeLeft.minutes', left)}`}
          </span>
        </div>
      )}
      <SaveStatus saving={saving} />
      <PanelButtons role={role} hasCorpus={hasCorpus} onOpen={onOpen} />
    </div>
  );
}

const TaskLink = memo(function TaskLink({
  role,
  taskTitle,
  taskPage,
}: Pick<Props, 'role' | 'taskTitle' | 'taskPage'>): ReactElement {
  const { t } = useTranslation('judging');
  return (
    <Text size="sm" truncate className="screen-task">
      <PageLink to={taskPage} inherit>
        {taskTitle}
      </PageLink>
      {` / ${t(`${role}.title`)}`}
    </Text>
  );
});

const PanelButtons = memo(function PanelButtons({
  role,
  hasCorpus,
  onOpen,
}: Pick<Props, 'role' | 'hasCorpus' | 'onOpen'>): ReactElement {
  const { t } = useTranslation(['judging', 'corpus']);
  const panels: [Panel, string][] = [
    ['questions', t(`${role}.questions`)],
    ['guidelines', t('guidelines.title')],
    ['help', t('help.title')],
  ];
  if (hasCorpus) panels.unshift(['corpus', t('corpus:panel.button')]);
  return (
    <Group gap={0} ml="auto">
      {panels.map(([panel, name]) => (
        <Button
          key={panel}
          variant="subtle"
          size="compact-sm"
          leftSection={
            <Kbd size="xs" aria-hidden>
              {PANEL_KEYS[panel]}
            </Kbd>
          }
          aria-keyshortcuts={PANEL_KEYS[panel]}
          onClick={() => onOpen(panel)}
        >
          {name}
        </Button>
      ))}
    </Group>
  );
});

/** It does not slide: an animation would keep the browser drawing frames between keys. */
const ProgressBar = memo(function ProgressBar({ percent }: { percent: number }): ReactElement {
  const { t } = useTranslation('judging');
  return <Progress w={60} flex="none" transitionDuration={0} value={percent} aria-label={t('progress')} />;
});
