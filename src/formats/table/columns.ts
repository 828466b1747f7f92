import { distance } from 'fastest-levenshtein';
import type { TableShape } from './shape.js';

/** Without case, accents, spaces or punctuation: `Expected count` and `expectedCount` both name `expected_count`. */
export function fold(word: string): string {
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** From each folded word to what it means. Words are given in one string, separated by commas. */
export function vocabulary<Meaning extends string>(words: Record<Meaning, string>): ReadonlyMap<string, Meaning> {
  const entries = Object.entries(words) as [Meaning, string][];
  return new Map(entries.flatMap(([meaning, list]) => list.split(',').map((word) => [fold(word), meaning] as const)));
}

/** Rows that may come before the header. */
export const MAX_TITLE_ROWS = 20;
const MAX_NAME_LENGTH = 100;
/** What pandas and readr call a column that had no name. */
const NAMELESS = /^(Unnamed: \d+(\.\d+)*|\.\.\.\d+)?$/;
const INDEX = /^(index|level_0|X|__index_level_0__)$/;
/** Beside a prediction, `answer` is often the reference: taking it would give the run a perfect score. */
const PREDICTION = /^predict(ion|edanswer)$/;

const SMALL_WORDS = new Set(['de', 'du', 'des', 'd', 'la', 'le', 'les', 'l', 'of', 'the']);
const ABBREVIATIONS = new Map([
  ...['nb', 'nbr', 'nbre'].map((short) => [short, 'nombre'] as const),
  ...['n', 'no', 'num', 'nr', 'number'].map((short) => [short, 'numero'] as const),
  ['identifiant', 'id'],
  ['identifier', 'id'],
  ['doc', 'document'],
]);
/** A shorter name is one letter away from too many other words. */
const MIN_MISSPELT_LENGTH = 6;

/** Folded, without small words, and with abbreviations written in one way: `Nb de réponses` is `nombre réponses`. */
function plainName(name: string): string {
  const words = name
    .normalize('NFC')
    .replaceAll('(s)', '')
    .split(/[^\p{L}\p{N}]+/u)
    .map(fold);
  const kept = words.filter((word) => word !== '' && !SMALL_WORDS.has(word));
  // Alone, `n` or `nb` may be anything.
  if (kept.length === 1 && kept[0] === fold(name)) return fold(name);
  return kept.map((word) => ABBREVIATIONS.get(word) ?? word).join('');
}

function nativeColumn(name: string, { columns }: TableShape): string | undefined {
  const folded = name.length > MAX_NAME_LENGTH ? null : fold(name);
  return columns.find((column) => fold(column) === folded);
}

function synonymColumn(name: string, shape: TableShape): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const plain = plainName(name);
  return shape.synonyms?.get(fold(name)) ?? shape.synonyms?.get(plain) ?? nativeColumn(plain, shape);
}

export function columnNamed(name: string, shape: TableShape): string | undefined {
  return nativeColumn(name, shape) ?? synonymColumn(name, shape);
}

/** The column that a name would be without its remark in brackets, or with one letter changed. */
export function columnResembling(name: string, shape: TableShape): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const stem = name.replace(/[([:].*/s, '');
  const plain = plainName(stem);
  const known = [...shape.columns.map((column) => [fold(column), column] as const), ...(shape.synonyms ?? [])];
  const near = known.find(([word]) => word.length >= MIN_MISSPELT_LENGTH && distance(word, plain) <= 1);
  return columnNamed(stem, shape) ?? near?.[1];
}

/** How many of the names are columns of the shape. A row with two or more is a header. */
export function countKnownNames(names: readonly string[], shape: TableShape): number {
  return new Set(names.filter((name) => name !== '' && columnNamed(name, shape)).map(fold)).size;
}

export function isNameless(name: string): boolean {
  return NAMELESS.test(name.trim());
}

export interface Naming {
  /** For each name: a column of the shape, another name, or null for a column that is dropped without a warning. */
  columns: (string | null)[];
  /** Columns for which several synonyms compete. */
  ambiguous: [column: string, names: string[]][];
}

/** A column's own name wins over its synonyms, which are then other columns. `sample` is a row of values. */
export function nameColumns(names: readonly string[], sample: readonly unknown[], shape: TableShape): Naming {
  const natives = names.map((name) => nativeColumn(name, shape));
  const isExported = shape.exportedColumns?.every((column) => names.includes(column));
  const synonyms = names.map((name, at) => (natives[at] || isExported ? undefined : synonymColumn(name, shape)));
  const dropped = new Set<number>();
  for (const [at, name] of names.entries()) {
    const isIndex = at === 0 && INDEX.test(name) && /^\d+$/.test(String(sample[0]));
    if (isIndex || isNameless(name)) dropped.add(at);
  }

  // "question" names an id or a text: the columns beside it, and its value, tell which.
  const question = names.findIndex((name) => fold(name) === 'question');
  const has = (column: string): boolean =>
    names.some((_, at) => at !== question && (natives[at] ?? synonyms[at]) === column);
  if (natives[question] && has('question') && /[\s?]/.test(String(sample[question] ?? '').trim())) {
    natives[question] = undefined;
    dropped.add(question);
  } else if (synonyms[question] === 'text' && has('text') && !has('id')) synonyms[question] = 'id';

  const rivals = new Map<string, string[]>();
  const taken = new Set(natives);
  const columns = names.map((name, at) => {
    const synonym = synonyms[at];
    if (dropped.has(at)) return null;
    if (synonym === undefined || taken.has(synonym))
      return natives[at] ?? name.replace(/\s+/g, ' ').trim().normalize('NFC');
    if (!rivals.has(synonym)) rivals.set(synonym, []);
    rivals.get(synonym)?.push(name);
    return synonym;
  });
  const predicted = names.filter((name, at) => synonyms[at] === 'answer' && PREDICTION.test(fold(name)));
  if (predicted.length > 0 && taken.has('answer')) {
    rivals.set('answer', [...names.filter((_, at) => natives[at] === 'answer'), ...predicted]);
  }
  return { columns, ambiguous: [...rivals].filter(([, found]) => found.length > 1) };
}
