import sqlite, { type Database, type Statement } from 'node-sqlite3-wasm';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import type { Language } from '../evaluation/language.js';
import type { CorpusDocument } from '../evaluation/model.js';
import { parseQuery } from './query.js';
import { type Match, type Postings, topMatches } from './ranking.js';
import { TermEncoder } from './term-encoder.js';

export type IndexedDocument = Omit<CorpusDocument, 'extra'>;

export interface Ranked {
  id: string;
  score: number;
}

/** Raise it when the tables or the terms change: older files are then built again. */
const VERSION = 2;
const TITLE_WEIGHT = 2;
const REMEMBERED_FREQUENCIES = 50_000;

/** Stop words are indexed too, for phrases. Postings gather in 16 MB of memory and are seldom merged, which saves most of the rewriting. */
const SCHEMA = `
  PRAGMA journal_mode = OFF;
  PRAGMA synchronous = OFF;
  PRAGMA user_version = ${VERSION};
  CREATE TABLE about (language TEXT, documents INTEGER);
  CREATE TABLE ids (id TEXT);
  CREATE VIRTUAL TABLE terms USING fts5(title, text, content = '', tokenize = 'ascii');
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 16000000), ('automerge', 16), ('crisismerge', 32);
`;

/**
 * The library locks a file with a folder beside it, even to read, and a killed process leaves that behind. An index
 * has one writer and then never changes, so the lock is taken once and its folder removed.
 */
function openUnlocked(path: string, readOnly: boolean, tries = 5): Database {
  const clearLock = (): void => rmSync(`${path}.lock`, { recursive: true, force: true });
  clearLock();
  const database = new sqlite.Database(path, { readOnly });
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_schema');
    return database;
  } catch (error) {
    database.close();
    // Another process that shares the folder was opening it at the same instant.
    if (tries > 1 && /locked/.test(String(error))) return openUnlocked(path, readOnly, tries - 1);
    throw error;
  } finally {
    clearLock();
  }
}

/** The file appears at `path` whole, or not at all. Documents of equal score rank in the order given. */
export class IndexWriter {
  private readonly draft: string;
  private readonly database: Database;
  private readonly addId: Statement;
  private readonly addTerms: Statement;
  private readonly encoder: TermEncoder;
  private count = 0;

  constructor(
    private readonly path: string,
    private readonly language: Language,
  ) {
    this.draft = `${path}.${randomUUID()}.tmp`;
    this.database = openUnlocked(this.draft, false);
    this.database.exec(`${SCHEMA} BEGIN`);
    this.addId = this.database.prepare('INSERT INTO ids (rowid, id) VALUES (?, ?)');
    this.addTerms = this.database.prepare('INSERT INTO terms (rowid, title, text) VALUES (?, ?, ?)');
    this.encoder = new TermEncoder(language);
  }

  add({ id, title, text }: IndexedDocument): void {
    this.count += 1;
    this.addId.run([this.count, id]);
    this.addTerms.run([this.count, this.encoder.encode(title ?? ''), this.encoder.encode(text)]);
  }

  async finish(): Promise<void> {
    this.database.run('INSERT INTO about VALUES (?, ?)', [this.language, this.count]);
    this.database.exec('COMMIT');
    this.closeDatabase();
    const file = await open(this.draft, 'r+');
    await file.sync().finally(() => file.close());
    await rename(this.draft, this.path);
  }

  /** Call it last, whether or not the index was finished. */
  cleanUp(): void {
    try {
      if (this.database.isOpen) this.closeDatabase();
    } finally {
      rmSync(this.draft, { force: true });
    }
  }

  private closeDatabase(): void {
    this.addId.finalize();
    this.addTerms.finalize();
    this.database.close();
  }
}

export async function buildIndex(
  path: string,
  language: Language,
  documents: AsyncIterable<IndexedDocument> | Iterable<IndexedDocument>,
): Promise<void> {
  const writer = new IndexWriter(path, language);
  try {
    for await (const document of documents) writer.add(document);
    await writer.finish();
  } finally {
    writer.cleanUp();
  }
}

export class SearchIndex implements Postings {
  private readonly frequencies = new Map<string, number>();

  private constructor(
    private readonly database: Database,
    readonly language: Language,
    readonly documentCount: number,
  ) {}

  /** Throws if the file is missing, is no index, or is of another version. */
  static open(path: string): SearchIndex {
    const database = openUnlocked(path, true);
    try {
      if (database.get('PRAGMA user_version')?.user_version !== VERSION) {
        throw new Error(`${path} is not a search index of version ${VERSION}.`);
      }
      database.exec('PRAGMA cache_size = -16000');
      const about = database.get('SELECT * FROM about') as { language: Language; documents: number };
      return new SearchIndex(database, about.language, about.documents);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** Best first, by BM25. */
  search(query: string, limit: number): Ranked[] {
    const matches = topMatches(this, parseQuery(query, this.language), limit);
    const ids = this.database.all('SELECT ids.id FROM json_each(?) j JOIN ids ON ids.rowid = j.value ORDER BY j.key', [
      JSON.stringify(matches.map(({ row }) => row)),
    ]);
    return matches.map(({ score }, position) => ({ id: ids[position]?.id as string, score }));
  }

  /** The number of documents that hold a term of `termsOf`. */
  documentFrequency(term: string): number {
    const known = this.frequencies.get(term);
    if (known !== undefined) return known;
    const quoted = `"${term.replace(/["\0]/g, ' ')}"`;
    const frequency = this.database.get('SELECT count(*) AS n FROM terms WHERE terms MATCH ?', [quoted])?.n as number;
    if (this.frequencies.size >= REMEMBERED_FREQUENCIES) this.frequencies.clear();
    this.frequencies.set(term, frequency);
    return frequency;
  }

  best(expression: string, limit: number): Match[] {
    return this.database
      .all(
        `SELECT rowid, -bm25(terms, ${TITLE_WEIGHT}, 1) AS score FROM terms WHERE terms MATCH ?
         ORDER BY score DESC, rowid LIMIT ?`,
        [expression, limit],
      )
      .map(({ rowid, score }) => ({ row: rowid as number, score: score as number }));
  }

  close(): void {
    this.database.close();
  }
}
