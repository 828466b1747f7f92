import './form.css';
import './pool.css';
import { useCallbackRef } from '@mantine/hooks';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../../../campaigns/scope';
import { isScreenCommand } from '../../../judging/logic/keymap';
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
import { noteFinishing, useRepeatGuard } from './use-repeat-guard';

function selectText(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}

/** One question, with its pool on the left and the document on the right. */
export function AnswersForm(props: QuestionFormProps<ViewItem>): ReactElement {
  const { view, readOnly, work, history } = props;
  const { t } = useTranslation('qa');
  const { campaign, task } = useTask();
  const [formState, setFormState] = useState(() =>
    openForm(view, { language: campaign.language, credit: task.rules.credit }, work.startRow),
  );
  const isRepeat = useRepeatGuard();
  const documentPane = useRef<HTMLDivElement>(null);
  const searchField = useRef<HTMLInputElement>(null);
  const className = useRef<HTMLInputElement>(null);
  const shown = useMemo(() => ({ ...formState, setup: { ...formState.setup, readOnly } }), [formState, readOnly]);
  const question = view.question.id;
  const { picker } = formState;
  const row = formState.stops[formState.cursor];
  const choice = row && formState.choices.get(row.item.id);
  const note = row ? noteOf(formState, row.item) : {};
  const count = countItems(formState);
  const classes = view.question.type === 'list' ? classOptions(view, formState.choices) : null;
  const form = useQuestionForm(props, {
    isComplete: count.labelled === count.total,
    comment: note.comment,
    onComment: (comment) => play({ type: 'write', comment }),
    onRefer: () => play({ type: 'refer' }),
    onUndone: ({ reverse, place }) => setFormState(undo(formState, reverse, place.row)),
  });

  function play(move: Move): void {
    const { formState: after, decisions, finished } = step(shown, move, inSight);
    setFormState(after);
    if (row && decisions.length > 0) {
      history.save({ place: { question, row: row.key }, reverse: reverseOf(formState, decisions) }, decisions);
    }
    if (!finished) return;
    noteFinishing(move);
    form.finish();
  }

  function run(command: Command): void {
    if (form.leaving || isRepeat(command)) return;
    if (isScreenCommand(command)) return form.run(command);
    if (command.type === 'search') return selectText(searchField.current);
    if (command.type === 'name-class') return selectText(className.current);
    if (command.type !== 'scroll-document') return play(command);
    documentPane.current?.scrollBy(0, 0.8 * command.by * documentPane.current.clientHeight);
  }
  function readKey(event: KeyboardEvent, target: Element): Command | null {
    if (event.key === 'Enter' && target.closest('.class-picker button')) return null;
    return commandFor(event, picker !== null);
  }
  useKeys(form.takesKeys, readKey, run);
  // The buttons keep one handler, so that a key press does not redraw them.
  const onCommand = useCallbackRef(run);

  return (
    <div className="answers-form" data-corpus={task.hasDocuments} aria-busy={form.leaving}>
      <QuestionHeader role={work.role} classes={classes} count={count} question={view.question} />
      <div className="answers-pool">
        <ItemList formState={shown} onSelect={(key) => run({ type: 'go-to', row: key })} />
        <div className="answers-actions">
          {row && classes && picker && (
            <ClassPicker
              key={row.key}
              row={row}
              classes={classes}
              onCommand={onCommand}
              selected={picker.selected}
              nameRef={className}
            />
          )}
          {(asksRightAnswer(shown) || formState.rightAnswer) && (
            <RightAnswer answer={formState.rightAnswer} onCommand={onCommand} />
          )}
          {readOnly ? (
            <div role="status">{t('readOnly')}</div>
          ) : (
            <LabelButtons unit={row?.item.unit} chosen={(picker ?? choice)?.label} onCommand={onCommand} />
          )}
        </div>
      </div>
      {task.hasDocuments && <DocumentPane view={view} row={row} scrollerRef={documentPane} searchRef={searchField} />}
      {!readOnly && (
        <AnswerActions
          extras={form.extras}
          canUndo={history.canUndo}
          onCommand={onCommand}
          hidden={picker !== null}
          complete={count.labelled === count.total}
          classed={!!choice?.class}
          alone={formState.alone}
          referred={!!note.referred}
        />
      )}
      {form.dialog}
    </div>
  );
}
