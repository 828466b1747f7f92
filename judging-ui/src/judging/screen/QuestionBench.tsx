import { type ReactElement, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { notifyError, notifySuccess } from '../../shared/notify';
import type { Desk } from '../desks';
import { classOptions } from '../logic/classes';
import type { Command, Panel } from '../logic/keymap';
import type { Sheet } from '../logic/sheet';
import { asksRightAnswer } from '../logic/targets';
import {
  countItems,
  type Decision,
  type Move,
  noteOf,
  openWorkbench,
  reverseOf,
  type Setup,
  step,
  undo,
} from '../logic/workbench';
import type { Place, WorkFlow } from '../use-work';
import { ClassPicker } from './ClassPicker';
import { DocumentPane } from './DocumentPane';
import { ItemList } from './ItemList';
import { ActionButtons, type Extra, LabelButtons, RightAnswer } from './LabelButtons';
import { QuestionHeader } from './QuestionHeader';
import { inSight } from './sight';
import { TextDialog } from './TextDialog';
import { useKeys } from './use-keys';
import type { RepeatGuard } from './use-repeat-guard';

/** A key press that gave labels: where, and the decisions that take them back. */
export interface Press {
  place: Place;
  reverse: Decision[];
}

interface Props {
  role: Desk['role'];
  sheet: Sheet;
  setup: Setup;
  work: WorkFlow;
  hasCorpus: boolean;
  keysEnabled: boolean;
  guard: RepeatGuard;
  canUndo: boolean;
  onDecide: (press: Press, decisions: Decision[]) => void;
  /** Takes back my latest key press, then the one before it, and so on. */
  onUndo: () => Press | undefined;
  onOpen: (panel: Panel) => void;
  onSkip?: (question: string) => Promise<void>;
  onFlag?: (question: string, message: string) => Promise<void>;
}

/** One question, with its pool on the left and the document on the right. */
export function QuestionBench(props: Props): ReactElement {
  const { role, sheet, setup, work, hasCorpus, keysEnabled, guard, canUndo } = props;
  const { onDecide, onUndo, onOpen, onSkip, onFlag } = props;
  const { t } = useTranslation('judging');
  const [bench, setBench] = useState(() => openWorkbench(sheet, setup, work.startRow));
  // The next question takes a moment to replace this one: a key pressed meanwhile must not change a label here.
  const [leaving, setLeaving] = useState(false);
  const [writing, setWriting] = useState<'comment' | 'flag' | null>(null);
  const documentPane = useRef<HTMLDivElement>(null);
  const searchField = useRef<HTMLInputElement>(null);
  const className = useRef<HTMLInputElement>(null);
  const { readOnly } = setup;
  const shown = useMemo(() => ({ ...bench, setup: { ...bench.setup, readOnly } }), [bench, readOnly]);
  const question = sheet.question.id;
  const row = bench.stops[bench.cursor];
  const choice = row && bench.choices.get(row.item.id);
  const note = row ? noteOf(bench, row.item) : {};
  const count = countItems(bench);
  const classes = sheet.question.type === 'list' ? classOptions(sheet, bench.choices) : null;
  const [refers, flags, skips] = [role === 'judge' && !!onFlag, !!onFlag, !!onSkip];
  const extras = useMemo(
    () => (['refer', 'flag', 'skip'] satisfies Extra[]).filter((_, index) => [refers, flags, skips][index]),
    [refers, flags, skips],
  );

  function leave(go: () => void): void {
    setLeaving(true);
    go();
  }

  function play(move: Move): void {
    const { bench: after, decisions, finished } = step(shown, move, inSight);
    setBench(after);
    if (row && decisions.length > 0) {
      onDecide({ place: { question, row: row.key }, reverse: reverseOf(bench, decisions) }, decisions);
    }
    if (!finished) return;
    guard.finished(move);
    leave(() => work.next());
  }

  function takeBack(): void {
    const press = setup.readOnly ? undefined : onUndo();
    if (press?.place.question === question) setBench(undo(bench, press.reverse, press.place.row));
    else if (press) leave(() => work.open(press.place));
  }

  function skip(): void {
    if (!onSkip || setup.readOnly) return;
    setLeaving(true);
    void onSkip(question).catch((error: unknown) => {
      setLeaving(false);
      notifyError(error);
    });
  }

  function run(command: Command): void {
    if (leaving || guard.isRepeat(command)) return;
    switch (command.type) {
      case 'open':
        return onOpen(command.panel);
      case 'undo':
        return takeBack();
      case 'skip':
        return skip();
      case 'refer':
        return refers ? play(command) : undefined;
      case 'comment':
        return setWriting(setup.readOnly ? null : 'comment');
      case 'flag':
        return setWriting(flags ? 'flag' : null);
      case 'next-question':
        return leave(() => work.next(count.labelled < count.total ? question : undefined));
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
  useKeys(keysEnabled && !writing, bench.picker !== null, run);
  // The buttons keep one handler, so that a key press does not redraw them.
  const latestRun = useRef(run);
  useLayoutEffect(() => void (latestRun.current = run));
  const onCommand = useCallback((command: Command) => latestRun.current(command), []);

  async function flag(message: string): Promise<void> {
    await onFlag?.(question, message);
    notifySuccess(t('flag.sent'));
  }

  const { language } = setup;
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
          {setup.readOnly ? (
            <p role="status">{t('readOnly')}</p>
          ) : (
            <LabelButtons unit={row?.item.unit} chosen={(bench.picker ?? choice)?.label} onCommand={onCommand} />
          )}
        </div>
      </div>
      {hasCorpus && <DocumentPane {...{ sheet, row, language }} scrollerRef={documentPane} searchRef={searchField} />}
      {!setup.readOnly && (
        <ActionButtons
          {...{ extras, canUndo, onCommand }}
          hidden={bench.picker !== null}
          complete={count.labelled === count.total}
          classed={!!choice?.class}
          alone={bench.alone}
          referred={!!note.referred}
        />
      )}
      {writing && (
        <TextDialog
          purpose={writing}
          initial={writing === 'comment' ? (note.comment ?? '') : ''}
          onSubmit={writing === 'comment' ? (comment) => play({ type: 'write', comment }) : flag}
          onClose={() => setWriting(null)}
        />
      )}
    </div>
  );
}
