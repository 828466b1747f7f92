import type { Writable } from 'node:stream';
import { textKey } from '../../../evaluation/keys.js';
import type { Language } from '../../../evaluation/language.js';
import type { Label, QuestionType, Unit } from '../../../evaluation/model.js';
import { type Cell, type Column, type Sheet, writeSheets } from '../write-sheets.js';
import {
  type Field,
  HEADERS,
  INSTRUCTIONS,
  LABEL_NAMES,
  REFERENCE_PREFIX,
  SHEETS,
  UNIT_NAMES,
  WORDS,
} from './wording.js';

export interface Choice {
  label: Label;
  class: string | null;
  comment: string | null;
}

interface ShareItem {
  id: string;
  unit: Unit;
  document: string | null;
  answer: string | null;
  passage: string | null;
  passages: string[];
  mine: Choice | null;
}

export interface ShareQuestion {
  question: { id: string; text: string; type: QuestionType; expectedCount: number | null; answers: readonly string[] };
  documents: { id: string; title: string | null; text: string }[];
  items: ShareItem[];
}

/** A judge's work to take away. It has no place for a team, a run, a rank or another judge's label. */
export interface Share {
  reference: string;
  task: string;
  judge: string;
  until: Date;
  guidelines: string;
  labels: Record<Unit, readonly Label[]>;
  questions: ShareQuestion[];
}

const CONTEXT_LENGTH = 200;
/** A spreadsheet's row has a greatest height, so a long text goes over several. */
const PARTS = /[^]{1,1500}(?=\s|$)|[^]{1,1500}/gu;

const COLUMNS: Record<Field, Omit<Column, 'header'>> = {
  number: { width: 8, format: '0' },
  question: { width: 28, wrap: true },
  known: { width: 18, wrap: true },
  unit: { width: 12 },
  answer: { width: 20, wrap: true },
  passage: { width: 40, wrap: true },
  label: { width: 14, toFill: true },
  class: { width: 14, toFill: true },
  comment: { width: 22, wrap: true, toFill: true },
  context: { width: 70, wrap: true },
  document: { width: 16 },
  id: { width: 38 },
};
const FIELDS = Object.keys(COLUMNS) as Field[];

const partsOf = (text: string): string[] => (text.match(PARTS) ?? ['']).map((part) => part.trim());
const passagesOf = ({ passage, passages }: ShareItem): string[] => (passage === null ? passages : [passage]);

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

/** By answer, each passage after the first answer that it came with. Only texts decide, never ranks. */
function inReadingOrder(items: ShareItem[], language: Language): ShareItem[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const order = (a: ShareItem, b: ShareItem): number =>
    compare(a.answer ?? '', b.answer ?? '') ||
    compare(a.document ?? '', b.document ?? '') ||
    compare(a.passage ?? '', b.passage ?? '');
  const sorted = items.toSorted(order);
  const passages = sorted.filter(({ unit }) => unit === 'passage');
  const given = (answer: ShareItem): ShareItem[] =>
    passages.filter(({ document, passage }) => document === answer.document && answer.passages.includes(passage ?? ''));
  const answers = sorted.filter(({ unit }) => unit === 'answer');
  return [...new Set([...answers.flatMap((answer) => [answer, ...given(answer)]), ...passages])];
}

function* itemRows({ questions }: Share, language: Language): Generator<Cell[]> {
  let number = 0;
  for (const { question, documents, items } of questions) {
    const count = question.expectedCount === null ? '' : `, ${question.expectedCount} ${WORDS.expected[language]}`;
    const kind = question.type === 'list' ? ` (${WORDS.list[language]}${count})` : '';
    for (const item of inReadingOrder(items, language)) {
      const passages = passagesOf(item);
      const text = documents.find(({ id }) => id === item.document)?.text;
      const missing = item.document === null ? null : WORDS.noDocument[language];
      const quotes = passages.length > 0 ? passages : [item.answer ?? ''];
      const cells: Record<Field, Cell> = {
        number: ++number,
        question: `${question.id}. ${question.text}${kind}`,
        known: question.answers.join('\n') || null,
        unit: UNIT_NAMES[item.unit][language],
        answer: item.answer,
        passage: passages.join('\n\n') || null,
        label: item.mine && LABEL_NAMES[item.mine.label][language],
        class: item.mine?.class ?? null,
        comment: item.mine?.comment ?? null,
        context: text === undefined ? missing : excerpts(text, quotes, language),
        document: item.document,
        id: item.id,
      };
      yield FIELDS.map((field) => cells[field]);
    }
  }
}

function instructionSheet(share: Share, language: Language): Sheet {
  const guidelines = share.guidelines
    .split(/\n\s*\n/)
    .flatMap(partsOf)
    .filter(Boolean);
  return {
    name: SHEETS.instructions[language],
    frozenColumns: 0,
    columns: [
      { header: WORDS.task[language], width: 30, wrap: true },
      { header: share.task, width: 110, wrap: true },
    ],
    rows: [
      [WORDS.judge[language], share.judge],
      [WORDS.until[language], `${share.until.toISOString().slice(0, 16).replace('T', ' ')} UTC`],
      [WORDS.reference[language], REFERENCE_PREFIX + share.reference],
      ...INSTRUCTIONS.map((texts) => texts.map((text) => text[language])),
      ...guidelines.map((part, index) => [index === 0 ? WORDS.guidelines[language] : null, part]),
    ],
  };
}

function itemSheet(share: Share, language: Language): Sheet {
  const list = (column: string, unit: Unit): string =>
    `${SHEETS.lists[language]}!$${column}$2:$${column}$${share.labels[unit].length + 1}`;
  // Sorting moves cells but not their drop-downs, so each drop-down looks at the unit of the row that it is on.
  const unitCell = `$${String.fromCharCode(65 + FIELDS.indexOf('unit'))}2`;
  const choices = `IF(${unitCell}="${UNIT_NAMES.passage[language]}",${list('B', 'passage')},${list('A', 'answer')})`;
  return {
    name: SHEETS.items[language],
    frozenColumns: 2,
    columns: FIELDS.map((field) => ({
      header: HEADERS[field][language],
      ...COLUMNS[field],
      ...(field === 'label' && { choices }),
    })),
    rows: itemRows(share, language),
  };
}

function documentSheets({ questions }: Share, language: Language): Sheet[] {
  const documents = new Map(questions.flatMap(({ documents }) => documents.map((one) => [one.id, one] as const)));
  const rows = [...documents.values()]
    .sort((a, b) => a.id.localeCompare(b.id, language, { numeric: true }))
    .flatMap(({ id, title, text }) => partsOf(text).map((part) => [id, title, part]));
  const columns = [
    { header: HEADERS.document[language], width: 20 },
    { header: WORDS.title[language], width: 30, wrap: true },
    { header: WORDS.text[language], width: 130, wrap: true },
  ];
  return rows.length === 0 ? [] : [{ name: SHEETS.documents[language], frozenColumns: 1, columns, rows }];
}

function listSheet({ labels }: Share, language: Language): Sheet {
  const units = ['answer', 'passage'] as const;
  const name = (label: Label | undefined): Cell => (label ? LABEL_NAMES[label][language] : null);
  return {
    name: SHEETS.lists[language],
    frozenColumns: 0,
    columns: units.map((unit) => ({ header: UNIT_NAMES[unit][language], width: 18 })),
    rows: labels.answer.map((_, index) => units.map((unit) => name(labels[unit][index]))),
  };
}

export function writeOfflineWorkbook(share: Share, language: Language, output: Writable): Promise<void> {
  const sheets = [instructionSheet, itemSheet, documentSheets, listSheet].flatMap((sheet) => sheet(share, language));
  return writeSheets(share.task, sheets, output);
}
