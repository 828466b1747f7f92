import { textKey } from '../../evaluation/keys.js';
import type { Language, Localized } from '../../evaluation/language.js';
import type { Label, Unit } from '../../evaluation/model.js';
import {
  COMMENT,
  ID,
  KNOWN_ANSWERS,
  LABEL,
  QUESTION,
  type RowContext,
  SCALE,
  type WorkbookColumn,
  type WorkbookLayout,
  type WorkbookRow,
} from '../../outputs/judge-workbook/columns.js';
import { LABEL_NAMES } from '../../outputs/workbook/wording.js';
import type { Item } from './item.js';
import { takesClass } from './scoring/items.js';

type Answer = Omit<Item, 'question'> & { passages: string[] };

export const UNIT_NAMES: Record<Unit, Localized> = {
  answer: { en: 'answer', fr: 'réponse' },
  passage: { en: 'passage', fr: 'passage' },
};

const WORDS = {
  list: { en: 'list', fr: 'liste' },
  expected: { en: 'answers expected', fr: 'réponses attendues' },
  noDocument: { en: '(This document is not in the corpus.)', fr: '(Ce document n’est pas dans le corpus.)' },
  notFound: {
    en: '(This text is not in the document as it stands: see the Documents sheet.)',
    fr: '(Ce texte ne figure pas tel quel dans le document : voyez la feuille Documents.)',
  },
} satisfies Record<string, Localized>;

/** The labels have no numbers here: they come in the order of the reasoning, which is not that of the screen's keys. */
const INSTRUCTIONS: [Localized, Localized][] = [
  [LABEL_NAMES.incorrect, { en: 'The answer is wrong.', fr: 'La réponse est fausse.' }],
  [
    LABEL_NAMES.unsupported,
    {
      en: 'The answer is right, but its document does not justify it.',
      fr: 'La réponse est juste, mais son document ne la justifie pas.',
    },
  ],
  [
    LABEL_NAMES.inexact,
    {
      en: 'The answer is right and justified, but says too much or too little.',
      fr: 'La réponse est juste et justifiée, mais en dit trop ou pas assez.',
    },
  ],
  [
    LABEL_NAMES.correct,
    {
      en: 'The answer is right, justified and exact. Go through the four in this order, and take the first that fits.',
      fr: 'La réponse est juste, justifiée et exacte. Examinez les quatre dans cet ordre, et prenez le premier qui convient.',
    },
  ],
  [
    { en: 'Passages', fr: 'Passages' },
    {
      en: 'A passage is correct if it holds and justifies a right answer, and otherwise incorrect.',
      fr: 'Un passage est correct s’il contient et justifie une réponse juste, et incorrect sinon.',
    },
  ],
  [
    { en: 'List questions', fr: 'Questions de liste' },
    {
      en: 'Give the same class to the correct or unsupported rows that name the same thing, such as “USA” and “United States”.',
      fr: 'Donnez la même classe aux lignes correctes ou non justifiées qui désignent la même chose, comme « USA » et « États-Unis ».',
    },
  ],
];

const CONTEXT_LENGTH = 200;

const passagesOf = ({ passage, passages }: Answer): string[] => (passage === null ? passages : [passage]);

function excerpts(text: string, wanted: string[], language: Language): string {
  const plain = text.normalize('NFC').replace(/\s+/g, ' ').trim();
  const searched = textKey(plain);
  const around = (quote: string): string => {
    const at = searched.indexOf(textKey(quote));
    if (at < 0) return WORDS.notFound[language];
    const start = at > CONTEXT_LENGTH ? plain.lastIndexOf(' ', at - CONTEXT_LENGTH) + 1 : 0;
    const end = plain.indexOf(' ', at + quote.length + CONTEXT_LENGTH);
    return `${start > 0 ? '… ' : ''}${end < 0 ? plain.slice(start) : `${plain.slice(start, end)} …`}`;
  };
  return [...new Set(wanted.map(around))].join('\n\n');
}

function inItsDocument({ item }: WorkbookRow<Answer>, { documents, language }: RowContext): string | null {
  const document = documents.find(({ id }) => id === item.document);
  if (!document) return item.document === null ? null : WORDS.noDocument[language];
  const passages = passagesOf(item);
  return excerpts(document.text, passages.length > 0 ? passages : [item.answer ?? ''], language);
}

function questionWithCount(row: WorkbookRow, context: RowContext): string {
  const { question, language } = context;
  const count = question.expectedCount === null ? '' : `, ${question.expectedCount} ${WORDS.expected[language]}`;
  return QUESTION.textOf(row, context) + (question.type === 'list' ? ` (${WORDS.list[language]}${count})` : '');
}

/** By answer, each passage after the first answer that it came with. */
function inReadingOrder<Row extends WorkbookRow<Answer>>(rows: readonly Row[], language: Language): Row[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const sorted = rows.toSorted(
    ({ item: a }, { item: b }) =>
      compare(a.answer ?? '', b.answer ?? '') ||
      compare(a.document ?? '', b.document ?? '') ||
      compare(a.passage ?? '', b.passage ?? ''),
  );
  const passages = sorted.filter(({ item }) => item.unit === 'passage');
  const givenWith = (answer: Answer): Row[] =>
    passages.filter(({ item }) => item.document === answer.document && answer.passages.includes(item.passage ?? ''));
  const answers = sorted.filter(({ item }) => item.unit === 'answer');
  return [...new Set([...answers.flatMap((row) => [row, ...givenWith(row.item)]), ...passages])];
}

function partOfItem(name: Unit | 'document', header: Localized, width: number): WorkbookColumn<Answer> {
  return {
    name,
    header,
    width,
    wrap: name !== 'document',
    textOf: ({ item }) => item[name],
    checkedText: (item) => item[name],
  };
}

const CLASS: WorkbookColumn = {
  name: 'class',
  header: { en: 'Class', fr: 'Classe' },
  width: 14,
  toFill: true,
  maxLength: 1000,
  textOf: ({ mine }) => (mine?.class ?? null) as string | null,
  field: {
    isAsked: (label, { type }, { credit }) => takesClass(type, label as Label, credit),
    notAsked: {
      code: 'class-ignored',
      severity: 'warning',
      message: {
        en: 'The class is left out: only a list question’s right answers take one.',
        fr: 'La classe est laissée de côté : seules les réponses justes d’une question de liste en ont une.',
      },
    },
  },
};

/** Answers and passages, in a judge's workbook. */
export const answerWorkbook: WorkbookLayout<Answer> = {
  instructions: INSTRUCTIONS,
  columns: [
    { ...QUESTION, textOf: questionWithCount },
    KNOWN_ANSWERS,
    SCALE,
    partOfItem('answer', { en: 'Answer', fr: 'Réponse' }, 20),
    {
      ...partOfItem('passage', { en: 'Passage', fr: 'Passage' }, 40),
      textOf: ({ item }) => passagesOf(item).join('\n\n') || null,
    },
    LABEL,
    CLASS,
    COMMENT,
    {
      name: 'context',
      header: { en: 'In the document', fr: 'Dans le document' },
      width: 70,
      wrap: true,
      textOf: inItsDocument,
    },
    partOfItem('document', { en: 'Document', fr: 'Document' }, 16),
    ID,
  ],
  inReadingOrder,
  textsOf: (item, { documents }) => documents.filter(({ id }) => id === item.document),
};
