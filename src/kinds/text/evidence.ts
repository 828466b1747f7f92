import type { Language } from '../../evaluation/language.js';
import { STEP_TITLES } from '../../evaluation/step-titles.js';
import { type Step, stepsIn } from '../../evaluation/trace.js';
import type { CitedDocuments } from '../ballots/rules.js';

/** A run in JSON may give a list of steps or of documents, which is stored as it came. */
function listIn(text: string): string[] | null {
  try {
    const list: unknown = JSON.parse(text);
    const isPlain = (one: unknown): boolean => typeof one === 'string' || typeof one === 'number';
    return Array.isArray(list) && list.every(isPlain) ? list.map(String) : null;
  } catch {
    return null;
  }
}

const asParagraphs = (text: string): string => listIn(text)?.join('\n\n') ?? text;

/** These steps would tell a judge which system answered, and are no part of its reasoning. */
const TELLING: readonly Step['kind'][] = ['method', 'prompt'];

/** The reasoning for a judge to tag. */
export function readableTrace(trace: string, language: Language): string {
  const paragraphOf = ({ kind, text }: Step): string =>
    kind === 'note' ? text : `${STEP_TITLES[kind][language]}\n${text}`;
  return stepsIn(trace)
    .filter(({ kind }) => !TELLING.includes(kind))
    .map(paragraphOf)
    .join('\n\n');
}

const entriesOf = (evidence: string): string[] =>
  (listIn(evidence) ?? evidence.split(/[|\n]/)).map((entry) => entry.trim()).filter(Boolean);

const wordsOf = (entry: string): string[] => entry.split(/[\s,;]+/).filter(Boolean);

/** Evidence is free text, so these are only the parts of it that could be the ids of documents. */
export function possibleIds(evidence: string): string[] {
  return [...new Set(entriesOf(evidence).flatMap((entry) => [entry, ...wordsOf(entry)]))];
}

/** The evidence for a judge to read: each id comes with its document, and any other text stays as it is. */
export function readableEvidence(evidence: string, documents: CitedDocuments): string {
  const idsIn = (entry: string): string[] => {
    if (documents.has(entry)) return [entry];
    const words = wordsOf(entry);
    return words.every((word) => documents.has(word)) ? words : [];
  };
  const quote = (id: string): string => {
    const document = documents.get(id);
    const heading = document?.title ? `[${id}] ${document.title}` : `[${id}]`;
    return `${heading}\n${document?.text}`;
  };
  const entries = entriesOf(evidence).map((text) => ({ text, ids: idsIn(text) }));
  if (entries.every(({ ids }) => ids.length === 0)) return asParagraphs(evidence);
  return entries.flatMap(({ text, ids }) => (ids.length > 0 ? ids.map(quote) : text)).join('\n\n');
}
