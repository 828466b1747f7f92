// The actions Search and Lookup, on the task's corpus.
import { textKey } from '../../evaluation/keys.js';
import { both, type Language } from '../../evaluation/language.js';
import { looseKey } from '../../evaluation/loose-key.js';
import { withoutPhrases } from '../../search/query.js';
import { sentenceSpans } from '../../search/sentences.js';
import { type Document as Page, sentencesOf } from '../passages.js';
import type { Passage, SearchableCorpus } from '../system.js';
import { WORDS } from './words.js';

export interface Observation {
  text: string;
  document?: string;
}

const FIRST_SENTENCES = 5;
const SIMILAR_TITLES = 5;
/** A title is looked for among so many results of a search. */
const RESULTS = 50;
/** In characters. A text without full stops would otherwise fill the model's context. */
const LONGEST_OBSERVATION = 1500;
const LONGEST_LABEL = 80;

const NO_PAGE = both('No document is open. Use Search first.', 'Aucun document n’est ouvert. Utilise d’abord Search.');
const EMPTY_PAGE = both('This document is empty.', 'Ce document est vide.');

const opening = (text: string, length: number): string => text.slice(0, length).toWellFormed();
const nameKey = (name: string): string => textKey(name).replace(/^["']+|["']+$/g, '');

/** The documents as one question's search sees them. */
export class Pages {
  /** What has been shown, the latest first. */
  readonly read: Passage[] = [];
  private open: Page | undefined;
  private lookedUp = { key: '', shown: 0 };

  constructor(
    private readonly corpus: SearchableCorpus,
    private readonly language: Language,
    private readonly question: string,
  ) {}

  /** The first sentences of the document with this title or id, or else the names of similar ones. */
  async search(name: string): Promise<Observation> {
    const results = await this.results(name);
    const titled = this.titled(results, name);
    const page = (await this.closest(titled, name)) ?? (await this.corpus.documents([name]))[0];
    if (!page) {
      const similar = results.slice(0, SIMILAR_TITLES).map((one) => labelOf(one, results));
      return { text: WORDS[this.language].notFound(name, similar) };
    }
    this.open = page;
    this.lookedUp = { key: '', shown: 0 };
    const last = sentenceSpans(page.text).slice(0, FIRST_SENTENCES).at(-1);
    return last ? this.show(page, page.text.slice(0, last.end)) : { text: EMPTY_PAGE[this.language] };
  }

  /** The next sentence of the open document that holds these words. */
  lookup(words: string): Observation {
    const { open: page, language } = this;
    if (!page) return { text: NO_PAGE[language] };
    const key = nameKey(words);
    const found = sentencesOf(page.text).filter((sentence) => textKey(sentence).includes(key));
    const place = this.lookedUp.key === key ? this.lookedUp.shown : 0;
    this.lookedUp = { key, shown: place + 1 };
    const sentence = found[place];
    if (sentence === undefined) return { text: WORDS[language].noMore(words) };
    const isLong = sentence.length > LONGEST_OBSERVATION;
    const from = isLong ? sentence.lastIndexOf(' ', textKey(sentence).indexOf(key) - LONGEST_OBSERVATION / 2) + 1 : 0;
    const { text, document } = this.show(page, sentence.slice(from));
    return { text: `(${place + 1}/${found.length}) ${text}`, document };
  }

  private async results(query: string): Promise<Page[]> {
    const ids = (await this.corpus.rank(withoutPhrases(query), RESULTS)).map(({ id }) => id);
    return (await this.corpus.documents(ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }

  /** Failing the very title, "Senn" finds "The Senn". */
  private titled(results: readonly Page[], name: string): Page[] {
    const by = (keyOf: (text: string) => string): Page[] =>
      results.filter(({ title }) => title && keyOf(title) === keyOf(name));
    const same = by(nameKey);
    return same.length > 0 ? same : by((text) => looseKey(text, this.language));
  }

  /** The paragraphs of an article may be documents that share its title. The question then chooses among them. */
  private async closest(titled: Page[], name: string): Promise<Page | undefined> {
    if (titled.length < 2) return titled[0];
    const results = await this.results(`${name} ${this.question}`);
    return results.find(({ id }) => titled.some((one) => one.id === id)) ?? titled[0];
  }

  private show({ id, title }: Page, whole: string): Observation {
    const text = opening(whole.trim().normalize('NFC').replace(/\s+/g, ' '), LONGEST_OBSERVATION);
    this.read.unshift({ document: id, title, text, score: 0 });
    return { text, document: id };
  }
}

/** A document with no title of its own goes by its id, and its first words say what it is about. */
function labelOf({ id, title, text }: Page, results: readonly Page[]): string {
  const isOwn = results.every((other) => other.id === id || nameKey(other.title ?? '') !== nameKey(title ?? ''));
  if (title && isOwn) return `[${title}]`;
  return `[${id}] (${opening(title ? `${title}: ${text}` : text, LONGEST_LABEL).replace(/\s+/g, ' ')}…)`;
}
