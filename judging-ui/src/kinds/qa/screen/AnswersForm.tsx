import './form.css';
import './pool.css';
import { type ReactElement, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../../../campaigns/scope';
import { type QuestionFormProps, useQuestionForm } from '../../../judging/screen/use-question-form';
import { useKeys } from '../../../judging/screen/use-keys';
import { classOptions } from '../logic/classes';
import { type Command, commandFor } from '../logic/keymap';
import type { ViewItem } from '../logic/question-view';
import { asksRightAnswer } from '../logic/targets';
import { countItems, type Move, noteOf, openForm, reverseOf, step, undo } from '../logic/moves';
import { ClassPicker } from './ClassPicker';
import { DocumentPane } from './DocumentPane';
import { ItemList } from './ItemList';
import { AnswerActions, LabelButtons, RightAnswer } from './LabelButtons';
import { QuestionHeader } from './QuestionHeader';
import { inSight } from './sight';

/** One question, with its pool on the left and the document on the right. */
export function AnswersForm(props: QuestionFormProps<ViewItem>): ReactElement {
  const { role, view, readOnly, work, guard, canUndo, onDecide } = props;
  const { t } = useTranslation('screen');
  const { campaign, task } = useTask();
  const { language } = campaign;
  const { hasCorpus } = task;
  const [formState, setFormState] = useState(() =>
    openForm(view, { language, credit: task.rules.credit }, work.startRow),
  );
  const documentPane = useRef<HTMLDivElement>(null);
  const searchField = useRef<HTMLInputElement>(null);
  const className = useRef<HTMLInputElement>(null);
  const shown = useMemo(() => ({ ...formState, setup: { ...formState.setup, readOnly } }), [formState, readOnly]);
  const question = view.question.id;
  const row = formState.stops[formState.cursor];
  const choice = row && formState.choices.get(row.item.id);
  const note = row ? noteOf(formState, row.item) : {};
  const count = countItems(formState);
  const classes = view.question.type === 'list' ? classOptions(view, formState.choices) : null;
  const workSource = useQuestionForm(props, {
    isComplete: count.labelled === count.total,
    comment: note.comment,
    onComment: (comment) => play({ type: 'write', comment }),
    onRefer: () => play({ type: 'refer' }),
    onUndone: ({ reverse, place }) => setFormState(undo(formState, reverse, place.row)),
  });
  const { leaving, extras } = workSource;

  function play(move: Move): void {
    const { formState: after, decisions, finished } = step(shown, move, inSight);
    setFormState(after);
    if (row && decisions.length > 0) {
      onDecide({ place: { question, row: row.key }, reverse: reverseOf(formState, decisions) }, decisions);
    }
    if (!finished) return;
    guard.finished(move);
    workSource.finish();
  }

  function run(command: Command): void {
    if (leaving || guard.isRepeat(command)) return;
    switch (command.type) {
      case 'open':
      case 'undo':
      case 'skip':
      case 'refer':
      case 'comment':
      case 'flag':
      case 'next-question':
        return workSource.run(command);
      case 'search':
      case 'name-class': {
        const field = (command.type === 'search' ? searchField : className).current;
        field?.focus();
        return field?.select();
      }
      case 'scroll-document':
        return documentPane.current?.scrollBy(0, 0.8 * command.by * documentPane.current.clientHeight);
      default:
        return play(command);
    }
  }
  function readKey(event: KeyboardEvent, target: Element): Command | null {
    if (event.key === 'Enter' && target.closest('.class-picker button')) return null;
    return commandFor(event, formState.picker !== null);
  }
  useKeys(workSource.takesKeys, readKey, run);
  // The buttons keep one handler, so that a key press does not redraw them.
  const latestRun = useRef(run);
  useLayoutEffect(() => void (latestRun.current = run));
  const onCommand = useCallback((command: Command) => latestRun.current(command), []);

  return (
    <div className="answers-form" data-corpus={hasCorpus} aria-busy={leaving}>
      <QuestionHeader role={role} classes={classes} count={count} language={language} question={view.question} />
      <div className="answers-pool">
        <ItemList formState={shown} onSelect={(key) => run({ type: 'go-to', row: key })} />
        <div className="answers-actions">
          {row && classes && formState.picker && (
            <ClassPicker
              key={row.key}
              row={row}
              classes={classes}
              language={language}
              onCommand={onCommand}
              selected={formState.picker.selected}
              nameRef={className}
            />
          )}
          {(asksRightAnswer(shown) || formState.rightAnswer) && (
            <RightAnswer answer={formState.rightAnswer} onCommand={onCommand} />
          )}
          {readOnly ? (
            <p role="status">{t('readOnly')}</p>
          ) : (
            <LabelButtons unit={row?.item.unit} chosen={(formState.picker ?? choice)?.label} onCommand={onCommand} />
          )}
        </div>
      </div>
      {hasCorpus && (
        <DocumentPane view={view} row={row} language={language} scrollerRef={documentPane} searchRef={searchField} />
      )}
      {!readOnly && (
        <AnswerActions
          extras={extras}
          canUndo={canUndo}
          onCommand={onCommand}
          hidden={formState.picker !== null}
          complete={count.labelled === count.total}
          classed={!!choice?.class}
          alone={formState.alone}
          referred={!!note.referred}
        />
      )}
      {workSource.dialog}
    </div>
  );
}
