import { compareCodePoints } from '../../evaluation/collections.js';
import {
  COMMENT,
  ID,
  LABEL,
  partsOf,
  QUESTION,
  type RowContext,
  SCALE,
  type WorkbookColumn,
  type WorkbookLayout,
  type WorkbookText,
} from '../../outputs/judge-workbook/columns.js';
import type { GradedRules } from './rules.js';
import type { ShownGraded } from './shown.js';

type Shown = ShownGraded & { id: string };

/** A digest's first characters are enough to find its text in one workbook. */
const referenceOf = (id: string): string => id.replace(/^((?:answer|copy) [0-9a-f]{8})[0-9a-f]{24}$/, '$1');

function textsOf({ read, within }: Shown, { documents }: RowContext): WorkbookText[] {
  const texts = documents.filter(({ id }) => id === read || id === within?.text);
  return texts.map((text) => ({ ...text, id: referenceOf(text.id) }));
}

const STATEMENT: WorkbookColumn<Shown> = {
  name: 'statement',
  header: { en: 'Statement', fr: 'Énoncé' },
  width: 44,
  wrap: true,
  textOf: ({ item }) => item.statement,
  checkedText: ({ statement }) => statement,
};

const NO_DOCUMENT = { en: '(This document is not in the corpus.)', fr: '(Ce document n’est pas dans le corpus.)' };

const TEXT: WorkbookColumn<Shown> = {
  name: 'text',
  header: { en: 'Text to read', fr: 'Texte à lire' },
  width: 90,
  wrap: true,
  textOf({ item }, { documents, language }) {
    const [first, second] = partsOf(documents.find(({ id }) => id === item.read)?.text ?? NO_DOCUMENT[language]);
    return second === undefined ? first || null : `${first} …`;
  },
};

const REFERENCE: WorkbookColumn<Shown> = {
  name: 'reference',
  header: { en: 'In the Documents sheet', fr: 'Dans la feuille Documents' },
  width: 20,
  wrap: true,
  textOf: ({ item: { read, within } }) => [read, within?.text].flatMap((id) => (id ? referenceOf(id) : [])).join('\n'),
};

/** Graded items in a judge's workbook. The rows of one text follow one another. */
export function gradedWorkbook({ instructions }: GradedRules): WorkbookLayout<Shown> {
  const order = ({ item: a }: { item: Shown }, { item: b }: { item: Shown }): number =>
    compareCodePoints(a.source, b.source) ||
    compareCodePoints(a.read, b.read) ||
    a.place - b.place ||
    compareCodePoints(a.statement ?? '', b.statement ?? '');
  return {
    instructions,
    columns: [QUESTION, SCALE, STATEMENT, LABEL, COMMENT, TEXT, REFERENCE, ID],
    inReadingOrder: (rows) => rows.toSorted(order),
    textsOf,
  };
}
