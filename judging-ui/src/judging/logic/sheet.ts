import { groupBy } from '../../../../src/evaluation/collections';
import { textKey, yesNoKey } from '../../../../src/evaluation/keys';
import type { Language } from '../../../../src/evaluation/language';
import type { Label, QuestionType, Unit } from '../../../../src/evaluation/model';
import { answerTokens } from '../../../../src/evaluation/normalise';

export interface Choice {
  label: Label;
  class: string | null;
}

/** An item as both screens see it. */
export interface SheetItem {
  id: string;
  unit: Unit;
  document: string | null;
  answer: string | null;
  passage: string | null;
  passages: string[];
  passageItems: string[];
  /** My label, or the verdict if the item is locked. */
  choice: Choice | null;
  /** Shown for context: the cursor passes over it. */
  locked: boolean;
  /** For the adjudicator: the judges' labels, and what they differ on. */
  opinions: Choice[];
  dispute: 'label' | 'class' | null;
  /** The sequence that a new label must exceed. */
  sequence: number;
}

export interface SheetDocument {
  id: string;
  title: string | null;
  text: string;
}

export interface Sheet {
  question: { id: string; text: string; type: QuestionType; expectedCount: number | null; answers: string[] };
  documents: SheetDocument[];
  items: SheetItem[];
}

/** A place for the cursor. A passage that came with several answers has a row under each, and one label. */
export interface Row {
  key: string;
  item: SheetItem;
  /** The answer item that a passage stands under. */
  parent: SheetItem | null;
  /** The passages of an answer that have no row of their own. */
  context: string[];
}

/** The rows of one answer, by document, or the passages of one document that stand under no answer. */
export interface RowGroup {
  key: string;
  rows: Row[];
}

function rowsOfAnswer(answer: SheetItem, byId: ReadonlyMap<string, SheetItem>): Row[] {
  const passages = answer.passageItems
    .flatMap((id) => byId.get(id) ?? [])
    .sort((a, b) => (a.passage ?? '').localeCompare(b.passage ?? ''));
  const shown = new Set(passages.map(({ passage }) => textKey(passage ?? '')));
  const context = answer.passages.filter((passage) => !shown.has(textKey(passage)));
  return [
    { key: answer.id, item: answer, parent: null, context },
    ...passages.map((item) => ({ key: `${answer.id}/${item.id}`, item, parent: answer, context: [] })),
  ];
}

/** The order depends on the texts alone, so it says nothing of runs or ranks. */
export function groupRows({ question, items }: Sheet, language: Language): RowGroup[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  const inOrder = new Intl.Collator(language, { numeric: true }).compare;
  const sorted = items.toSorted(
    (a, b) => inOrder(a.document ?? '', b.document ?? '') || inOrder(a.passage ?? '', b.passage ?? ''),
  );
  const answerKey = ({ answer }: SheetItem): string =>
    (question.type === 'yesno' ? yesNoKey(answer ?? '') : null) ?? textKey(answer ?? '');
  // Without its article, "la Loire" sorts beside "Loire".
  const bare = (key: string): string => answerTokens(key, language).join(' ');

  const answers = sorted.filter(({ unit }) => unit === 'answer');
  const answerGroups = [...groupBy(answers, answerKey)]
    .sort(([a], [b]) => inOrder(bare(a), bare(b)) || inOrder(a, b))
    .map(([key, group]) => ({ key: `answer ${key}`, rows: group.flatMap((answer) => rowsOfAnswer(answer, byId)) }));

  const placed = new Set(answers.flatMap(({ passageItems }) => passageItems));
  const alone = sorted.filter(({ unit, id }) => unit === 'passage' && !placed.has(id));
  const passageGroups = [...groupBy(alone, ({ document }) => document)].map(([document, group]) => ({
    key: `document ${document}`,
    rows: group.map((item) => ({ key: item.id, item, parent: null, context: [] })),
  }));
  return [...answerGroups, ...passageGroups];
}

/** The passages to show in the document while the cursor is on a row. */
export function passagesOf({ item }: Row): string[] {
  return item.passage === null ? item.passages : [item.passage];
}

export function answerOf({ item, parent }: Row): string | null {
  return (parent ?? item).answer;
}
