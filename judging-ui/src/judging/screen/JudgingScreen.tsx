import './screen.css';
import { type ReactElement, useCallback, useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import type { Role } from '../work-sources';
import { boundTo, SCREEN_BINDINGS, type ScreenCommand, type Panel } from '../logic/keymap';
import type { LabelQueue } from '../saving/label-queue';
import { queueOnScreen } from '../saving/queues';
import { useOverview, useWork } from '../use-work';
import { JudgingBar } from './JudgingBar';
import { NoWork } from './NoWork';
import { Panels } from './Panels';
import { LeaveWarning, SaveAlerts } from './Saving';
import { useKeys } from './use-keys';
import { useUndoHistory } from './use-undo-history';

/** Settles once the server has my labels of a question, or fails with the reason why it does not. */
function sent(queue: LabelQueue, question: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = queue.subscribe(check);
    function check(): void {
      const { waiting, error } = queue.snapshot();
      const unsent = waiting.some((label) => label.question === question);
      if (unsent && !(error instanceof Error)) return;
      stop();
      if (unsent && error instanceof Error) reject(error);
      else resolve();
    }
    check();
  });
}

/** What stays on the screen from one question to the next. */
export function JudgingScreen({ role, queue }: { role: Role; queue: LabelQueue }): ReactElement {
  const { t } = useTranslation('judging');
  const { campaign, task } = useTask();
  const form = formOf(task);
  const taskPage = `/c/${campaign.id}/t/${task.id}`;
  const saving = useSyncExternalStore(queue.subscribe, queue.snapshot);
  const work = useWork(role, queue, form.questionsAhead);
  const [panel, setPanel] = useState<Panel | null>(null);
  const { hasCorpus } = task;
  const open = useCallback((wanted: Panel) => setPanel(wanted === 'corpus' && !hasCorpus ? null : wanted), [hasCorpus]);
  const overview = useOverview(work, saving, panel === 'questions');
  const undoHistory = useUndoHistory(queue, `presses ${role} ${taskPage}`, form.blank);
  const { visit } = work;
  const view = visit?.state === 'work' ? visit.view : null;
  const readOnly = !!overview.data?.closed;
  // The end of the read-only state is that of the wait for late labels.
  useEffect(() => void queue.recheck(), [queue, readOnly]);
  useLayoutEffect(() => {
    queueOnScreen.replace(queue);
    return () => queueOnScreen.replace(null);
  }, [queue]);

  const title = `${t(`${role}.title`)} · ${task.title} · Palmares`;
  useEffect(() => {
    document.title = title;
    return () => void (document.title = 'Palmares');
  }, [title]);

  /** The labels go first: one that came after the lease had gone might not count. */
  async function skip(question: string): Promise<void> {
    await sent(queue, question);
    await work.source.giveBack?.(question);
    undoHistory.forget(question);
    work.decline(question);
    work.next();
  }

  function run(command: ScreenCommand): void {
    if (command.type === 'open') open(command.panel);
    if (command.type === 'next-question') work.next();
    const press = command.type === 'undo' && !readOnly && visit?.state !== 'removed' && undoHistory.undo();
    if (press) work.open(press.place);
  }
  useKeys(!view && !panel, (press) => boundTo(press, SCREEN_BINDINGS), run);

  return (
    <div className="judging-screen" data-state={visit?.state ?? (work.error ? 'failed' : 'loading')}>
      <JudgingBar role={role} saving={saving} overview={overview.data} onOpen={open} />
      <SaveAlerts queue={queue} />
      {view ? (
        <form.QuestionForm
          key={`${work.turn} ${view.question.id}`}
          view={view}
          work={work}
          readOnly={readOnly}
          keysEnabled={!panel}
          history={undoHistory}
          onSkip={skip}
          onOpen={open}
        />
      ) : (
        <NoWork work={work} taskPage={taskPage} onCommand={run} />
      )}
      <Panels role={role} panel={panel} overview={overview} question={view?.question} onClose={() => setPanel(null)} />
      <LeaveWarning unsaved={queue.unsaved} />
    </div>
  );
}
