import { groupBy } from '../../../../src/evaluation/collections';
import type { Span } from '../../judging/logic/highlight';
import type { Note, ViewItem } from '../../judging/logic/question-view';
import type { Schemas } from '../../base/api/schemas';
import { MARK_KEYS } from './keys';

export type Shown = Omit<Schemas['GradedJudgeItem'], 'id' | 'mine' | 'sequence'>;

export interface Grade extends Note {
  grade: string;
  evidence?: string | null;
}

export type GradedItem = Shown & ViewItem<Grade> & { standing?: string | null; reason?: string | null };

/** What is read, once for all its rows. */
export interface SheetText {
  source: Shown['source'];
  /** The id of a document. */
  name?: string;
  title?: string | null;
  /** Null if the document is missing. */
  body: string | null;
}

/** One thing to grade. A row is drawn again only when it is another object. */
export interface SheetRow {
  id: string;
  scale: string;
  /** Without one, the scale's title says it all. */
  statement?: string | null;
  /** The answer in which the statement stands. */
  context?: Span & { text: string };
  choice?: Grade | null;
  /** A comment or a referral that waits for its grade. */
  note?: Note;
  /** For the adjudicator. */
  opinions?: (Grade & { seat?: number })[];
  dispute?: ViewItem['dispute'];
}

export interface Sheet<Row = SheetRow> {
  text: SheetText;
  rows: Row[];
}

function textOf({ source, read }: Shown, document: Schemas['Document'] | undefined): SheetText {
  const { title = null, text: body = null } = document ?? {};
  // The title of a run's copy is the id that it cited.
  if (source === 'run') return { source, name: title ?? undefined, body };
  return { source, name: source === 'corpus' ? read : undefined, title, body };
}

/** Rows that are marked at one press each cannot outnumber the keys, so a very long list comes in equal parts. */
function inParts<Row extends Shown>(rows: Row[]): Row[][] {
  if (rows[0]?.rest === null) return [rows];
  const size = Math.ceil(rows.length / Math.ceil(rows.length / MARK_KEYS.length));
  return [...groupBy(rows, (row) => Math.floor(rows.indexOf(row) / size)).values()];
}

/** A question's items, by the text to read: the answers, then the documents. */
export function sheetsOf<Item extends Shown>(
  items: readonly Item[],
  documents: readonly Schemas['Document'][],
): Sheet<Item & Pick<SheetRow, 'context'>>[] {
  const byId = new Map(documents.map((document) => [document.id, document]));
  const withContext = (item: Item): Item & Pick<SheetRow, 'context'> => {
    const answer = item.within && byId.get(item.within.text);
    return item.within && answer ? { ...item, context: { ...item.within, text: answer.text } } : item;
  };
  const isDocument = ({ source }: Shown): number => Number(source !== 'answer');
  const ordered = items.toSorted((a, b) => isDocument(a) - isDocument(b));
  return [...groupBy(ordered, ({ read }) => read).values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const text = textOf(first, byId.get(first.read));
    return inParts(group.map(withContext).sort((a, b) => a.place - b.place)).map((rows) => ({ text, rows }));
  });
}
