import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';
import { ConsentDialog, needsConsent } from '../../base/shared/ConsentDialog';
import { JUDGING, type Judge, type Progress, useControl } from './queries';
import { ReasonDialog } from './ReasonDialog';

interface ControlProps {
  title: string;
  button: string;
  effect: string;
  /** Said once it is done. */
  done: string;
  act: (confirm: boolean) => Promise<unknown>;
  onClose: () => void;
}

export function ControlDialog({ title, button, effect, done, act, onClose }: ControlProps): ReactElement {
  const control = useControl((confirm: boolean) => act(confirm).then(() => done), onClose);
  if (needsConsent(control.error)) {
    return <ConsentDialog error={control.error} onConfirm={() => control.mutate(true)} onClose={onClose} />;
  }
  return (
    <ConfirmDialog
      opened
      title={title}
      confirmLabel={button}
      loading={control.isPending}
      error={control.error}
      onConfirm={() => control.mutate(false)}
      onClose={onClose}
    >
      {effect}
    </ConfirmDialog>
  );
}

/** Ends the judging, or resumes it if it has ended. */
export function EndDialog({ progress, onClose }: { progress: Progress; onClose: () => void }): ReactElement {
  const { t } = useTranslation('supervision');
  const { task, path } = useTask();
  const [ended] = useState(!task.judgingEnded);
  const action = ended ? 'end' : 'resume';
  const left = ended && progress.awaiting > 0 ? ` ${t('end.left', { count: progress.awaiting })}` : '';
  return (
    <ControlDialog
      title={t(`${action}.title`)}
      button={t(`${action}.button`)}
      effect={t(`${action}.effect`) + left}
      done={t(`${action}.done`)}
      act={(confirm) => unwrap(api.PATCH(`${JUDGING}/controls`, { params: { path }, body: { ended, confirm } }))}
      onClose={onClose}
    />
  );
}

export type JudgeAction = 'release' | 'exclude' | 'readmit';

interface JudgeProps {
  action: JudgeAction;
  judge: Judge;
  name: string;
  onClose: () => void;
}

export function JudgeDialog({ action, judge, name, onClose }: JudgeProps): ReactElement {
  const { t } = useTranslation('supervision');
  const params = { path: { ...useTask().path, judge: judge.id } };
  const frame = { title: t(`${action}.title`, { name }), button: t(`${action}.button`), onClose };
  if (action === 'exclude') {
    const exclude = async (body: Schemas['SetAsideReason']): Promise<string> => {
      const { labels } = await unwrap(api.POST(`${JUDGING}/judges/{judge}/exclusion`, { params, body }));
      return t('setAside', { count: labels });
    };
    return <ReasonDialog {...frame} effect={t('exclude.effect', { count: judge.labels })} act={exclude} />;
  }
  const route = action === 'release' ? 'leases' : 'exclusion';
  return (
    <ControlDialog
      {...frame}
      effect={action === 'release' ? t('release.effect', { count: judge.held }) : t('readmit.effect')}
      done={t(`${action}.done`, { name })}
      act={() => unwrap(api.DELETE(`${JUDGING}/judges/{judge}/${route}`, { params }))}
    />
  );
}
