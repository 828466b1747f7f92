import type { Writable } from 'node:stream';
import { labelTitle, type Scale } from '../../evaluation/judging.js';
import { textKey } from '../../evaluation/keys.js';
import type { Language, Localized } from '../../evaluation/language.js';
import type { QuestionType } from '../../evaluation/model.js';
import { type Cell, type Column, type WorksheetContent, writeSheets } from '../workbook/write-sheets.js';
import {
  type Field,
  FIRST_INSTRUCTION,
  HEADERS,
  LAST_INSTRUCTION,
  REFERENCE_PREFIX,
  SHEETS,
  WORDS,
} from './wording.js';

export interface Choice {
  label: string;
  class: string | null;
  comment: string | null;
}

/** What a judge reads for a row. */
export interface RowTexts {
  document: string | null;
  answer: string | null;
  passage: string | null;
  passages: string[];
  /** Texts of its own, which the Documents sheet lists under `document`. */
  parts: { title: Localized; body: string }[];
}

export interface ShareRow extends RowTexts {
  id: string;
  scale: Scale;
  mine: Choice | null;
}

export interface ShareQuestion {
  question: { id: string; text: string; type: QuestionType; expectedCount: number | null; answers: readonly string[] };
  documents: { id: string; title: string | null; text: string }[];
  rows: ShareRow[];
}

/** A judge's work to take away. It has no place for a team, a run, a rank or another judge's label. */
export interface Share {
  reference: string;
  task: string;
  judge: string;
  until: Date;
  guidelines: string;
  instructions: readonly [Localized, Localized][];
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
const passagesOf = ({ passage, passages }: ShareRow): string[] => (passage === null ? passages : [passage]);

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

function openings({ parts }: ShareRow, language: Language): string {
  const opening = (body: string): string => {
    const [first, second] = partsOf(body);
    return second === undefined ? (first ?? '') : `${first} …`;
  };
  return parts.map(({ title, body }) => `${title[language]}\n${opening(body)}`).join('\n\n');
}

/** By answer, each passage after the first answer that it came with. Only texts decide, never ranks. */
function inReadingOrder(items: ShareRow[], language: Language): ShareRow[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const order = (a: ShareRow, b: ShareRow): number =>
    compare(a.answer ?? '', b.answer ?? '') ||
    compare(a.document ?? '', b.document ?? '') ||
    compare(a.passage ?? '', b.passage ?? '');
  const sorted = items.toSorted(order);
  const passages = sorted.filter(({ scale }) => scale.id === 'passage');
  const given = (answer: ShareRow): ShareRow[] =>
    passages.filter(({ document, passage }) => document === answer.document && answer.passages.includes(passage ?? ''));
  const answers = sorted.filter(({ scale }) => scale.id !== 'passage');
  return [...new Set([...answers.flatMap((answer) => [answer, ...given(answer)]), ...passages])];
}

function* itemRows({ questions }: Share, language: Language): Generator<Cell[]> {
  let number = 0;
  for (const { question, documents, rows } of questions) {
    const count = question.expectedCount === null ? '' : `, ${question.expectedCount} ${WORDS.expected[language]}`;
    const kind = question.type === 'list' ? ` (${WORDS.list[language]}${count})` : '';
    for (const item of inReadingOrder(rows, language)) {
      const passages = passagesOf(item);
      const text = documents.find(({ id }) => id === item.document)?.text;
      const missing = item.document === null ? null : WORDS.noDocument[language];
      const quotes = passages.length > 0 ? passages : [item.answer ?? ''];
      const cells: Record<Field, Cell> = {
        number: ++number,
        question: `${question.id}. ${question.text}${kind}`,
        known: question.answers.join('\n') || null,
        unit: item.scale.title[language],
        answer: item.answer,
        passage: passages.join('\n\n') || null,
        label: item.mine && labelTitle(item.mine.label, [item.scale])[language],
        class: item.mine?.class ?? null,
        comment: item.mine?.comment ?? null,
        context: openings(item, language) || (text === undefined ? missing : excerpts(text, quotes, language)),
        document: item.document,
        id: item.id,
      };
      yield FIELDS.map((field) => cells[field]);
    }
  }
}

function instructionSheet(share: Share, language: Language): WorksheetContent {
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
      ...[FIRST_INSTRUCTION, ...share.instructions, LAST_INSTRUCTION].map((texts) =>
        texts.map((text) => text[language]),
      ),
      ...guidelines.map((part, index) => [index === 0 ? WORDS.guidelines[language] : null, part]),
    ],
  };
}

function scalesIn({ questions }: Share, language: Language): Scale[] {
  const scales = questions.flatMap(({ rows }) => rows.map(({ scale }) => scale));
  return [...new Map(scales.map((scale) => [scale.title[language], scale])).values()];
}

const mostCategories = (scales: readonly Scale[]): number =>
  Math.max(1, ...scales.map(({ categories }) => categories.length));

function itemSheet(share: Share, language: Language): WorksheetContent {
  // Sorting moves cells but not their drop-downs, so each one finds its list by what its row asks.
  const unitCell = `$${String.fromCharCode(65 + FIELDS.indexOf('unit'))}2`;
  const lists = SHEETS.lists[language];
  const choices = `OFFSET(${lists}!$A$2,0,MATCH(${unitCell},${lists}!$1:$1,0)-1,${mostCategories(scalesIn(share, language))})`;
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

function documentSheets({ questions }: Share, language: Language): WorksheetContent[] {
  const documents = new Map(questions.flatMap(({ documents }) => documents.map((one) => [one.id, one] as const)));
  const parts = new Map(questions.flatMap((one) => one.rows).map((row) => [row.document ?? '', row.parts]));
  const ownTexts = [...parts].flatMap(([id, some]) =>
    some.map(({ title, body }) => ({ id, title: title[language], text: body })),
  );
  const rows = [...documents.values(), ...ownTexts]
    .sort((a, b) => a.id.localeCompare(b.id, language, { numeric: true }))
    .flatMap(({ id, title, text }) => partsOf(text).map((part) => [id, title, part]));
  const columns = [
    { header: HEADERS.document[language], width: 20 },
    { header: WORDS.title[language], width: 30, wrap: true },
    { header: WORDS.text[language], width: 130, wrap: true },
  ];
  return rows.length === 0 ? [] : [{ name: SHEETS.documents[language], frozenColumns: 1, columns, rows }];
}

function listSheet(share: Share, language: Language): WorksheetContent {
  const scales = scalesIn(share, language);
  return {
    name: SHEETS.lists[language],
    frozenColumns: 0,
    columns: scales.map(({ title }) => ({ header: title[language], width: 18 })),
    rows: Array.from({ length: mostCategories(scales) }, (_, index) =>
      scales.map(({ categories }) => categories[index]?.title[language] ?? null),
    ),
  };
}

export function writeOfflineWorkbook(share: Share, language: Language, output: Writable): Promise<void> {
  const sheets = [instructionSheet, itemSheet, documentSheets, listSheet].flatMap((sheet) => sheet(share, language));
  return writeSheets(share.task, sheets, output);
}
