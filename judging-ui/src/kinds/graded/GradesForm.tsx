import { Button, Group, Text } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { memo, type ReactElement, useEffect, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../../campaigns/scope';
import { isScreenCommand } from '../../judging/logic/keymap';
import type { QuestionView } from '../../judging/logic/question-view';
import { ActionButtons } from '../../judging/screen/ActionButtons';
import { takeNoFocus } from '../../judging/screen/KeyButton';
import { TextDialog } from '../../judging/screen/TextDialog';
import { useKeys } from '../../judging/screen/use-keys';
import { useLeaseRenewal } from '../../judging/screen/use-lease-renewal';
import { type QuestionFormProps, useQuestionForm } from '../../judging/screen/use-question-form';
import { QuestionFields } from '../../questions/QuestionFields';
import { scalesIn, useTitles } from '../scales';
import { GradedSheet } from './GradedSheet';
import { type Command, commandFor } from './keys';
import { SheetPager } from './SheetPager';
import { prepare } from './TextPane';
import type { GradedItem } from './texts';
import { type Grading, isOpen, noteOf, useGrading } from './use-grading';

/** Long enough for the current text to be painted. */
const PREPARE_AFTER_MS = 300;

const Actions = memo(ActionButtons);

/** A question's texts, one at a time, each with its rows. */
export function GradesForm(props: QuestionFormProps<GradedItem>): ReactElement {
  const { view, work, readOnly, history, keysEnabled } = props;
  const { t } = useTranslation(['graded', 'judging']);
  const { campaign, task } = useTask();
  const scales = scalesIn(task);
  const area = useRef<HTMLDivElement>(null);
  const grading = useGrading(props, scales, area, () => form.finish());
  const { sheets, cursor, row, rest, overruling } = grading;
  const sheet = sheets[cursor.sheet];
  const all = sheets.flatMap(({ rows }) => rows);
  const left = all.filter(isOpen).length;
  const note = row ? noteOf(row) : {};
  const form = useQuestionForm(props, {
    isComplete: left === 0,
    comment: note.comment,
    onComment: (comment) => grading.annotate({ comment: comment || null }),
    onRefer: () => grading.annotate({ referred: !note.referred }),
    onUndone: grading.showUndone,
  });
  useLeaseRenewal(work, view.question.id, left > 0);
  const nextText = sheets[cursor.sheet + 1]?.text;
  useEffect(() => {
    const timer = setTimeout(() => nextText && prepare(nextText), PREPARE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [nextText]);

  function run(command: Command): void {
    if (form.leaving) return;
    if (isScreenCommand(command)) return form.run(command);
    if (command.type === 'grade') return grading.grade(command.grade, command.row);
    if (command.type === 'mark') return grading.mark(command.place);
    if (command.type === 'confirm') return grading.confirm();
    grading.move(command);
  }
  function readKey(event: KeyboardEvent, target: Element): Command | null {
    if (event.key === 'Enter' && target.closest('a, button')) return null;
    const scale = scales.find(({ id }) => id === row?.scale);
    const command = commandFor(event, scale, rest !== null);
    // The judge is on the sheet now, so the next Enter is not for a button that was left with the focus.
    if (command && target instanceof HTMLElement) target.blur();
    return command;
  }
  useKeys(form.takesKeys && !overruling, readKey, run);
  // The buttons keep one handler, so that a key press does not redraw them.
  const onCommand = useCallbackRef(run);
  // A dialog gives the focus back to where it was, and on its button Enter would open it again.
  useLayoutEffect(() => {
    if (!keysEnabled) area.current?.focus({ preventScroll: true });
  }, [keysEnabled]);

  if (!sheet || !row) {
    return (
      <Group justify="center" mt="xl">
        <Text>{t('gone')}</Text>
        <Button onClick={() => work.next(view.question.id)}>{t('judging:nextQuestion')}</Button>
      </Group>
    );
  }

  return (
    <div ref={area} tabIndex={-1} className="grades-form" data-question={view.question.id} aria-busy={form.leaving}>
      <div className="grades-header">
        <Wording question={view.question} language={campaign.language} />
        <SheetPager place={cursor.sheet} total={sheets.length} onTurn={(by) => run({ type: 'text', by })}>
          <span className="graded-remark">
            {t(`judging:${work.role}.here`, { done: String(all.length - left), total: String(all.length) })}
          </span>
        </SheetPager>
      </div>
      <GradedSheet
        {...sheet}
        scales={scales}
        language={campaign.language}
        question={view.question.text}
        current={row.id}
        hasMarks={rest !== null}
        disabled={readOnly}
        onGrade={(id, grade) => run({ type: 'grade', grade, row: id })}
        onSelect={grading.select}
      >
        {readOnly ? <div role="status">{t('closed')}</div> : <Footer grading={grading} onCommand={onCommand} />}
      </GradedSheet>
      {!readOnly && (
        <div onMouseDown={takeNoFocus}>
          <Actions extras={form.extras} canUndo={history.canUndo} referred={!!note.referred} onCommand={onCommand} />
        </div>
      )}
      {form.dialog}
      {overruling && (
        <TextDialog
          purpose="overrule"
          label={overruling.grade}
          scale={row.scale}
          onSubmit={grading.overrule}
          onClose={() => grading.overrule(null)}
        />
      )}
    </div>
  );
}

const Wording = memo(function Wording(props: { question: QuestionView['question']; language: string }): ReactElement {
  const { id, text, fields } = props.question;
  return (
    <div className="grades-question">
      <h1 lang={props.language} aria-live="polite" tabIndex={0}>
        {text}
      </h1>
      <span className="graded-remark">{id}</span>
      {fields && (
        <div className="grades-fields">
          <QuestionFields fields={fields} />
        </div>
      )}
    </div>
  );
});

/** The way out of a sheet, and what the keys do on it. */
function Footer({ grading, onCommand }: { grading: Grading; onCommand: (command: Command) => void }): ReactElement {
  const { t } = useTranslation('graded');
  const { ofLabel } = useTitles();
  const { sheets, cursor, row, rest, notice } = grading;
  const count = sheets[cursor.sheet]?.rows.filter(isOpen).length ?? 0;
  return (
    <div className="graded-footer">
      <span role="status" className={notice ? 'graded-notice' : 'graded-remark'}>
        {notice ? t(`notices.${notice}`) : t(rest === null ? 'hints.grades' : 'hints.marks')}
      </span>
      {(rest !== null || count === 0) && (
        <button
          type="button"
          className="graded-confirm"
          aria-keyshortcuts="Enter"
          onMouseDown={takeNoFocus}
          onClick={() => onCommand({ type: 'confirm' })}
        >
          <kbd aria-hidden>↵</kbd>
          {rest !== null && count > 0 ? t('confirm', { count, label: ofLabel(rest, row?.scale) }) : t('goOn')}
        </button>
      )}
    </div>
  );
}
