import { type ReactNode, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { notifyError, notifySuccess } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import type { ScreenCommand, Panel } from '../logic/keymap';
import type { QuestionView, ViewItem } from '../logic/question-view';
import type { WorkFlow } from '../use-work';
import { type Extra, extrasFor } from './ActionButtons';
import { TextDialog } from './TextDialog';
import type { Press, UndoHistory } from './use-undo-history';

/** What the screen gives to a form, which shows one question. */
export interface QuestionFormProps<Item extends ViewItem = ViewItem> {
  view: QuestionView<Item>;
  readOnly: boolean;
  work: WorkFlow;
  keysEnabled: boolean;
  history: UndoHistory<Item>;
  onOpen: (panel: Panel) => void;
  onSkip: (question: string) => Promise<void>;
}

/** The form's share in the commands that every form has. */
interface FormSide<Item extends ViewItem> {
  isComplete: boolean;
  /** On the current item. */
  comment: string | null | undefined;
  onComment: (comment: string) => void;
  onRefer: () => void;
  /** A press on this very question was taken back. */
  onUndone: (press: Press<Item>) => void;
}

export interface QuestionForm {
  /** The next question takes a moment to replace this one: a key pressed meanwhile must not change a label here. */
  leaving: boolean;
  takesKeys: boolean;
  extras: readonly Extra[];
  /** The dialog for a comment or a flag, while it is open. */
  dialog: ReactNode;
  run: (command: ScreenCommand) => void;
  /** Goes on, once every item has its label. */
  finish: () => void;
}

/** Undo, skip, comment, refer, flag and the way to the next question, for any form. */
export function useQuestionForm<Item extends ViewItem>(
  props: QuestionFormProps<Item>,
  form: FormSide<Item>,
): QuestionForm {
  const { readOnly, work, history, onSkip } = props;
  const { t } = useTranslation('judging');
  const { task } = useTask();
  const [leaving, setLeaving] = useState(false);
  const [writing, setWriting] = useState<'comment' | 'flag' | null>(null);
  const question = props.view.question.id;
  const extras = useMemo(() => extrasFor(work.role, task), [work.role, task]);

  function leave(go: () => void): void {
    setLeaving(true);
    go();
  }

  function takeBack(): void {
    const press = history.undo();
    if (press?.place.question === question) form.onUndone(press);
    else if (press) leave(() => work.open(press.place));
  }

  function skip(): void {
    setLeaving(true);
    void onSkip(question).catch((error: unknown) => {
      setLeaving(false);
      notifyError(error);
    });
  }

  async function flag(message: string): Promise<void> {
    await work.source.flag?.(question, message);
    notifySuccess(t('flag.sent'));
  }

  function run(command: ScreenCommand): void {
    if (command.type === 'open') return props.onOpen(command.panel);
    const { type } = command;
    if (type === 'next-question') return leave(() => work.next(form.isComplete ? undefined : question));
    if (readOnly && type !== 'flag') return;
    if (type === 'undo') return takeBack();
    if (!extras.includes(type)) return;
    if (type === 'skip') skip();
    else if (type === 'refer') form.onRefer();
    else setWriting(type);
  }

  const dialog = writing && (
    <TextDialog
      purpose={writing}
      initial={writing === 'comment' ? (form.comment ?? '') : ''}
      onSubmit={writing === 'comment' ? form.onComment : flag}
      onClose={() => setWriting(null)}
    />
  );
  const takesKeys = props.keysEnabled && !writing;
  return { leaving, takesKeys, extras, dialog, run, finish: () => leave(() => work.next()) };
}
