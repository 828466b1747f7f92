import { Group } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { hasVerdicts, type Task } from '../../campaigns/scope';
import type { Role } from '../work-sources';
import { ACTION_KEYS, type ScreenCommand } from '../logic/keymap';
import { KeyButton } from './KeyButton';

/** The commands that depend on the role and on the task. */
export type Extra = keyof typeof ACTION_KEYS;

/** Comments and referrals are for the adjudicator, so they need a task that has one. */
export function extrasFor(role: Role, task: Task): Extra[] {
  if (!hasVerdicts(task)) return ['flag', 'skip'];
  return role === 'judge' ? ['comment', 'refer', 'flag', 'skip'] : ['comment'];
}

export interface ActionProps {
  extras: readonly Extra[];
  canUndo: boolean;
  referred: boolean;
  /** A hidden bar keeps its place. */
  hidden?: boolean;
  onCommand: (command: ScreenCommand) => void;
  /** The form's own buttons. */
  children?: ReactNode;
}

export function ActionButtons({ extras, hidden, canUndo, referred, onCommand, children }: ActionProps): ReactElement {
  const { t } = useTranslation('judging');
  const undo = (): void => onCommand({ type: 'undo' });
  return (
    <Group gap={2} className="action-buttons" style={{ visibility: hidden ? 'hidden' : undefined }}>
      <KeyButton shortcut="Backspace" title={t('help.undo')} disabled={!canUndo} onClick={undo}>
        {t('actions.undo')}
      </KeyButton>
      {extras.map((type) => (
        <KeyButton
          key={type}
          shortcut={ACTION_KEYS[type]}
          pressed={type === 'refer' ? referred : undefined}
          title={t(`help.${type}`)}
          onClick={() => onCommand({ type })}
        >
          {t(`actions.${type}`)}
        </KeyButton>
      ))}
      {children}
    </Group>
  );
}
