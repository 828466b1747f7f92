import './bench.css';
import './pool.css';
import { type ReactElement, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../../../campaigns/scope';
import { type BenchProps, useBench } from '../../../judging/screen/use-bench';
import { useKeys } from '../../../judging/screen/use-keys';
import { classOptions } from '../logic/classes';
import { type Command, commandFor } from '../logic/keymap';
import type { SheetItem } from '../logic/sheet';
import { asksRightAnswer } from '../logic/targets';
import { countItems, type Move, noteOf, openWorkbench, reverseOf, step, undo } from '../logic/workbench';
import { ClassPicker } from './ClassPicker';
import { DocumentPane } from './DocumentPane';
import { ItemList } from './ItemList';
import { AnswerActions, LabelButtons, RightAnswer } from './LabelButtons';
import { QuestionHeader } from './QuestionHeader';
import { inSight } from './sight';

/** One question, with its pool on the left and the document on the right. */
export function QuestionBench(props: BenchProps<SheetItem>): ReactElement {
  const { role, sheet, readOnly, work, guard, canUndo, onDecide } = props;
  const { t } = useTranslation('judging');
  const { campaign, task } = useTask();
  const { language } = campaign;
  const { hasCorpus } = task;
  const [bench, setBench] = useState(() =>
    openWorkbench(sheet, { language, credit: task.rules.credit }, work.startRow),
  );
  const documentPane = useRef<HTMLDivElement>(null);
  const searchField = useRef<HTMLInputElement>(null);
  const className = useRef<HTMLInputElement>(null);
  const shown = useMemo(() => ({ ...bench, setup: { ...bench.setup, readOnly } }), [bench, readOnly]);
  const question = sheet.question.id;
  const row = bench.stops[bench.cursor];
  const choice = row && bench.choices.get(row.item.id);
  const note = row ? noteOf(bench, row.item) : {};
  const count = countItems(bench);
  const classes = sheet.question.type === 'list' ? classOptions(sheet, bench.choices) : null;
  const desk = useBench(props, {
    isComplete: count.labelled === count.total,
    comment: note.comment,
    onComment: (comment) => play({ type: 'write', comment }),
    onRefer: () => play({ type: 'refer' }),
    onUndone: ({ reverse, place }) => setBench(undo(bench, reverse, place.row)),
  });
  const { leaving, extras } = desk;

  function play(move: Move): void {
    const { bench: after, decisions, finished } = step(shown, move, inSight);
    setBench(after);
    if (row && decisions.length > 0) {
      onDecide({ place: { question, row: row.key }, reverse: reverseOf(bench, decisions) }, decisions);
    }
    if (!finished) return;
    guard.finished(move);
    desk.finish();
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
        return desk.run(command);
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
    return commandFor(event, bench.picker !== null);
  }
  useKeys(desk.takesKeys, readKey, run);
  // The buttons keep one handler, so that a key press does not redraw them.
  const latestRun = useRef(run);
  useLayoutEffect(() => void (latestRun.current = run));
  const onCommand = useCallback((command: Command) => latestRun.current(command), []);

  return (
    <div className="bench" data-corpus={hasCorpus} aria-busy={leaving}>
      <QuestionHeader {...{ role, classes, count, language }} question={sheet.question} />
      <div className="bench-pool">
        <ItemList bench={shown} onSelect={(key) => run({ type: 'go-to', row: key })} />
        <div className="bench-actions">
          {row && classes && bench.picker && (
            <ClassPicker
              key={row.key}
              {...{ row, classes, language, onCommand }}
              selected={bench.picker.selected}
              nameRef={className}
            />
          )}
          {(asksRightAnswer(shown) || bench.rightAnswer) && (
            <RightAnswer answer={bench.rightAnswer} onCommand={onCommand} />
          )}
          {readOnly ? (
            <p role="status">{t('readOnly')}</p>
          ) : (
            <LabelButtons unit={row?.item.unit} chosen={(bench.picker ?? choice)?.label} onCommand={onCommand} />
          )}
        </div>
      </div>
      {hasCorpus && <DocumentPane {...{ sheet, row, language }} scrollerRef={documentPane} searchRef={searchField} />}
      {!readOnly && (
        <AnswerActions
          {...{ extras, canUndo, onCommand }}
          hidden={bench.picker !== null}
          complete={count.labelled === count.total}
          classed={!!choice?.class}
          alone={bench.alone}
          referred={!!note.referred}
        />
      )}
      {desk.dialog}
    </div>
  );
}
