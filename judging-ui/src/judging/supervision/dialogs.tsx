import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { ActionDialog, notifySuccess } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { type Judge, JUDGING, type Progress } from './queries';
import { ReasonDialog } from './ReasonDialog';

/** Ends the judging, or resumes it if it has ended. */
export function EndDialog({ progress, onClose }: { progress: Progress; onClose: () => void }): ReactElement {
  const { t } = useTranslation('supervision');
  const { task, path } = useTask();
  const [ended] = useState(!task.judgingEnded);
  const action = ended ? 'end' : 'resume';
  const left = ended && progress.awaiting > 0 ? ` ${t('end.left', { count: progress.awaiting })}` : '';
  async function change(confirm: boolean): Promise<void> {
    await unwrap(api.PATCH(`${JUDGING}/controls`, { params: { path }, body: { ended, confirm } }));
    notifySuccess(t(`${action}.done`));
  }

  return (
    <ActionDialog title={t(`${action}.title`)} label={t(`${action}.button`)} act={change} onClose={onClose}>
      {t(`${action}.effect`) + left}
    </ActionDialog>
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
  const frame = { title: t(`${action}.title`, { name }), label: t(`${action}.button`), onClose };
  if (action === 'exclude') {
    const exclude = async (body: Schemas['SetAsideReason']): Promise<string> => {
      const { labels } = await unwrap(api.POST(`${JUDGING}/judges/{judge}/exclusion`, { params, body }));
      return t('setAside', { count: labels });
    };
    return <ReasonDialog {...frame} effect={t('exclude.effect', { count: judge.labels })} act={exclude} />;
  }
  const route = action === 'release' ? 'leases' : 'exclusion';
  const undo = async (): Promise<void> => {
    await unwrap(api.DELETE(`${JUDGING}/judges/{judge}/${route}`, { params }));
    notifySuccess(t(`${action}.done`, { name }));
  };
  return (
    <ActionDialog {...frame} act={undo}>
      {action === 'release' ? t('release.effect', { count: judge.held }) : t('readmit.effect')}
    </ActionDialog>
  );
}
