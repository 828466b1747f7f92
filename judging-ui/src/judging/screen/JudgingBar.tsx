import { Group, Progress, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import type { Overview, Role } from '../work-sources';
import { type Panel, PANEL_KEYS } from '../logic/keymap';
import { timeLeft } from '../logic/pace';
import type { QueueState } from '../saving/label-queue';
import { KeyButton } from './KeyButton';
import { SaveStatus } from './Saving';

interface Props {
  role: Role;
  overview: Overview | undefined;
  saving: QueueState;
  onOpen: (panel: Panel) => void;
}

export function JudgingBar({ role, overview, saving, onOpen }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const pace = overview?.remaining ? overview.secondsPerItem : null;
  const left = overview && pace ? timeLeft(overview.remaining, pace) : null;
  return (
    <div className="screen-line screen-bar">
      <TaskLink role={role} />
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
      <PanelButtons role={role} onOpen={onOpen} />
    </div>
  );
}

const TaskLink = memo(function TaskLink({ role }: Pick<Props, 'role'>): ReactElement {
  const { campaign, task } = useTask();
  const { t } = useTranslation('judging');
  return (
    <Text size="sm" truncate className="screen-task">
      <PageLink to={taskPath(campaign.id, task.id)} inherit>
        {task.title}
      </PageLink>
      {` / ${t(`${role}.title`)}`}
    </Text>
  );
});

const PanelButtons = memo(function PanelButtons({ role, onOpen }: Pick<Props, 'role' | 'onOpen'>): ReactElement {
  const { t } = useTranslation(['judging', 'corpus']);
  const panels: [Panel, string][] = [
    ['questions', t(`${role}.questions`)],
    ['guidelines', t('guidelines.title')],
    ['help', t('help.title')],
  ];
  if (useTask().task.hasCorpus) panels.unshift(['corpus', t('corpus:panel.button')]);
  return (
    <Group gap={0} ml="auto">
      {panels.map(([panel, name]) => (
        <KeyButton key={panel} shortcut={PANEL_KEYS[panel]} onClick={() => onOpen(panel)}>
          {name}
        </KeyButton>
      ))}
    </Group>
  );
});

/** It does not slide: an animation would keep the browser drawing frames between keys. */
const ProgressBar = memo(function ProgressBar({ percent }: { percent: number }): ReactElement {
  const { t } = useTranslation('judging');
  return <Progress w={60} flex="none" transitionDuration={0} value={percent} aria-label={t('progress')} />;
});
