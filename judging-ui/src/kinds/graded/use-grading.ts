import { type RefObject, useState } from 'react';
import type { Scale } from '../../../../src/evaluation/judging';
import type { Note } from '../../judging/logic/question-view';
import type { QuestionFormProps } from '../../judging/screen/use-question-form';
import type { Press } from '../../judging/screen/use-undo-history';
import type { Move } from './keys';
import { type Cursor, findRow, FIRST, moved, nextMark, withRows } from './moves';
import { takeSelection } from './selection';
import { endOfText, scrollText, scrollToRow, useSeen } from './sight';
import { type Grade, type GradedItem, type Sheet, type SheetRow, sheetsOf } from './texts';
import { useSlipGuard } from './use-slip-guard';

export type Row = GradedItem & Pick<SheetRow, 'context' | 'note'>;

/** Why the last key labelled nothing. */
export type Notice = 'repeat' | 'unread' | 'unseen' | 'ungraded';

export const isOpen = ({ choice }: Row): boolean => !choice;

/** A question's sheets, as they are being graded. */
export interface Grading {
  sheets: Sheet<Row>[];
  cursor: Cursor;
  row: Row | undefined;
  /** On a sheet where the judge marks a few rows, the grade that Enter gives to the others. */
  rest: string | null;
  notice: Notice | null;
  /** A grade that overrules a verdict, and waits for its reason. */
  overruling: Grade | null;
  move(move: Move): void;
  select(row: string): void;
  /** By default, to the current row. */
  grade(grade: string, row?: string): void;
  mark(place: number): void;
  confirm(): void;
  annotate(change: Note): void;
  /** Without a reason, the grade is dropped. */
  overrule(reason: string | null): void;
  showUndone(press: Press<GradedItem>): void;
}

function open({ view }: QuestionFormProps<GradedItem>): Sheet<Row>[] {
  const unsettled = view.items.filter(({ locked }) => !locked);
  // Of a verdict, only these can be sent again.
  const items = unsettled.map(({ choice, ...item }) => {
    const { grade = '', evidence, comment, referred } = choice ?? {};
    return { ...item, choice: choice && { grade, evidence, comment: comment ?? item.reason, referred } };
  });
  return sheetsOf(items, view.documents);
}

/** `onFinish` is called when the judge leaves the last text, with every row graded. */
export function useGrading(
  props: QuestionFormProps<GradedItem>,
  scales: readonly Scale[],
  area: RefObject<HTMLElement | null>,
  onFinish: () => void,
): Grading {
  const { view, work, history, readOnly } = props;
  const [sheets, setSheets] = useState(() => open(props));
  // A judge who comes back to a finished question leafs through it.
  const [cameFinished] = useState(() => !findRow(sheets, isOpen));
  const [cursor, setCursor] = useState(
    () => findRow(sheets, ({ id }) => id === work.startRow) ?? findRow(sheets, isOpen) ?? FIRST,
  );
  const [notice, setNotice] = useState<Notice | null>(null);
  const [overruling, setOverruling] = useState<Grade | null>(null);
  const rows = sheets[cursor.sheet]?.rows ?? [];
  const row = rows[cursor.row];
  // Each dispute is decided by itself.
  const rest = work.role === 'judge' ? (row?.rest ?? null) : null;
  const guard = useSlipGuard();
  const seenSoFar = useSeen(area, row?.id ?? '');

  function goTo(to: Cursor): void {
    if (to.sheet !== cursor.sheet) guard.expect();
    setCursor(to);
    setNotice(null);
  }

  /** Stores the choices of one key press, which one undo takes back. */
  function save(changes: { item: Row; choice: Grade | null }[], at: Row): Sheet<Row>[] {
    if (changes.length === 0) return sheets;
    const reverse = changes.map(({ item }) => ({ item: bare(item), choice: item.choice }));
    history.save({ place: { question: view.question.id, row: at.id }, reverse }, changes);
    const changed = changes.map(({ item, choice }) => ({ ...item, choice, note: choice ? undefined : noteOf(item) }));
    const after = withRows(sheets, changed);
    setSheets(after);
    return after;
  }

  function choiceFor(item: Row, grade: string, selected: string | null = null): Grade {
    const takesEvidence = item.rest !== null && grade !== item.rest;
    return { grade, evidence: takesEvidence ? (selected ?? item.choice?.evidence ?? null) : null, ...noteOf(item) };
  }

  /** To the next row that needs a grade, or out of the question. */
  function goOn(after: Sheet<Row>[], from: Cursor, grade?: string): void {
    const leafed = cameFinished || readOnly ? moved(after, from, { type: 'text', by: 1 }) : from;
    const next = (readOnly ? null : findRow(after, isOpen, from)) ?? (leafed === from ? null : leafed);
    const target = next && after[next.sheet]?.rows[next.row];
    // Another sentence has another passage to read.
    const isNew = !target || next.sheet !== from.sheet || target.within !== null || !seenSoFar().has(target.id);
    if (next) goTo(next);
    if (isNew) guard.expect(grade);
    if (!next) onFinish();
  }

  function give(at: Cursor, item: Row, choice: Grade): void {
    guard.touch();
    const after = save([{ item, choice }], item);
    const below = rows[at.row + 1];
    const isSheetDone = !after[at.sheet]?.rows.some(isOpen);
    const isCorrection = cameFinished && !findRow(after, isOpen);
    if (!isCorrection && (rest === null || (isSheetDone && !below))) return goOn(after, at, choice.grade);
    goTo(below ? { ...at, row: at.row + 1 } : at);
    if (below && (below.within !== null || !seenSoFar().has(below.id))) guard.expect(choice.grade);
  }

  function grade(value: string, id = row?.id): void {
    const at = { ...cursor, row: rows.findIndex((one) => one.id === id) };
    const item = rows[at.row];
    if (readOnly || !item) return;
    if (item === row && guard.isRepeat(value)) return setNotice('repeat');
    const choice = choiceFor(item, value, takeSelection(area.current));
    if ((item.standing ?? value) === value || item.note?.comment) return give(at, item, choice);
    goTo(at);
    setOverruling(choice);
  }

  function mark(place: number): void {
    const item = rows[place];
    const scale = scales.find(({ id }) => id === item?.scale);
    if (readOnly || rest === null || !item || !scale) return;
    const selected = takeSelection(area.current);
    const before = item.choice?.grade;
    // Words that are selected for a row that has its mark only join it.
    const value = selected && before && before !== rest ? before : nextMark(scale, rest, before);
    // Once the rest is confirmed, a row without a mark has that grade.
    const unmarked = rows.some(isOpen) ? null : choiceFor(item, rest);
    guard.touch();
    save([{ item, choice: value === null ? unmarked : choiceFor(item, value, selected) }], item);
    goTo({ ...cursor, row: place });
  }

  function confirm(): void {
    const left = readOnly ? [] : rows.filter(isOpen);
    if (!row || left.length === 0) return goOn(sheets, cursor);
    if (rest === null) return setNotice('ungraded');
    if (guard.isUnread()) return setNotice('unread');
    const seen = seenSoFar();
    const unseen = left.find(({ id }) => !seen.has(id));
    const hasMoreText = !seen.has(endOfText(rows[0]?.id));
    if (hasMoreText) scrollText(area.current, 1);
    if (unseen) {
      scrollToRow(area.current, unseen.id);
      goTo({ ...cursor, row: rows.indexOf(unseen) });
    }
    if (unseen || hasMoreText) {
      guard.expect();
      return setNotice('unseen');
    }
    const changes = left.map((item) => ({ item, choice: choiceFor(item, rest) }));
    goOn(save(changes, row), cursor);
  }

  return {
    sheets,
    cursor,
    row,
    rest,
    notice,
    overruling,
    grade,
    mark,
    confirm,
    move({ type, by }) {
      if (type === 'scroll') scrollText(area.current, by);
      else goTo(moved(sheets, cursor, { type, by }, rest !== null));
    },
    select: (id) => goTo(findRow(sheets, (one) => one.id === id, cursor) ?? cursor),
    annotate(change) {
      if (!row) return;
      // An overruling must keep a reason.
      if (row.choice && (change.comment !== null || (row.standing ?? row.choice.grade) === row.choice.grade)) {
        save([{ item: row, choice: { ...row.choice, ...change } }], row);
      } else if (!row.choice) setSheets(withRows(sheets, [{ ...row, note: { ...row.note, ...change } }]));
    },
    overrule(comment) {
      if (comment !== null && row && overruling) give(cursor, row, { ...overruling, comment });
      setOverruling(null);
    },
    showUndone({ place, reverse }) {
      const before = new Map(reverse.map(({ item, choice }) => [item.id, choice]));
      const undone = sheets.flatMap((sheet) => sheet.rows).filter(({ id }) => before.has(id));
      const restored = undone.map((one) => {
        const choice = before.get(one.id) ?? null;
        return { ...one, choice, note: choice ? undefined : noteOf(one) };
      });
      setSheets(withRows(sheets, restored));
      goTo(findRow(sheets, ({ id }) => id === place.row) ?? cursor);
    },
  };
}

export function noteOf({ note, choice }: Row): Note {
  const { comment, referred } = note ?? choice ?? {};
  return { comment, referred };
}

/** Presses are kept through a reload, which has no need of the answer around each sentence. */
function bare({ context, note, ...item }: Row): GradedItem {
  return item;
}
