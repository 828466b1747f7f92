import { pipeline } from 'node:stream/promises';
import { from as copyFrom } from 'pg-copy-streams';
import type { DataSource } from 'typeorm';
import type { CorpusDocument } from '../evaluation/model.js';
import { poolOf } from '../platform/database/open-database.js';
import { rows } from '../platform/database/sql.js';

/** Gathers documents, and stores them in one short statement. */
export interface DocumentBatch {
  readonly isFull: boolean;
  add(document: CorpusDocument): void;
  store(): Promise<unknown>;
}

const COPY_BYTES = 1 << 21;
const INSERT_CHARACTERS = 500_000;
const COPY_HEADER = Buffer.from('PGCOPY\n\xFF\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const COPY_TRAILER = Buffer.from([0xff, 0xff]);
const JSONB_VERSION = '\x01';

/** In PostgreSQL's binary COPY format, which needs no escaping. */
export class CopyBatch implements DocumentBatch {
  private bytes = Buffer.allocUnsafe(COPY_BYTES * 1.125);
  private length = 0;
  /** The number of fields, then the corpus's id. */
  private readonly rowStart: Buffer;

  constructor(
    private readonly dataSource: DataSource,
    corpusId: string,
  ) {
    this.rowStart = Buffer.from(`000500000010${corpusId.replaceAll('-', '')}`, 'hex');
  }

  get isFull(): boolean {
    return this.length >= COPY_BYTES;
  }

  add({ id, title, text, extra }: CorpusDocument): void {
    const fields = [id, title, text, JSONB_VERSION + JSON.stringify(extra)];
    const atMost = fields.reduce(
      (sum, field) => sum + 4 + 3 * (field?.length ?? 0),
      this.length + this.rowStart.length,
    );
    if (atMost > this.bytes.length) this.bytes = Buffer.concat([this.bytes.subarray(0, this.length)], atMost);
    this.length += this.rowStart.copy(this.bytes, this.length);
    for (const field of fields) {
      const size = field === null ? -1 : this.bytes.write(field, this.length + 4);
      this.length = this.bytes.writeInt32BE(size, this.length) + Math.max(size, 0);
    }
  }

  async store(): Promise<void> {
    const client = await poolOf(this.dataSource).connect();
    const lost = new AbortController();
    const onError = (error: Error): void => lost.abort(error);
    client.on('error', onError);
    try {
      const copy = client.query(copyFrom('COPY documents (corpus_id, id, title, text, extra) FROM STDIN BINARY'));
      await pipeline([COPY_HEADER, this.bytes.subarray(0, this.length), COPY_TRAILER], copy, { signal: lost.signal });
      client.off('error', onError).release();
    } catch (error) {
      client.release(true);
      throw error;
    }
  }
}

/** For the embedded database, which COPY would crash. */
export class InsertBatch implements DocumentBatch {
  private readonly documents: CorpusDocument[] = [];
  private characters = 0;

  constructor(
    private readonly dataSource: DataSource,
    private readonly corpusId: string,
  ) {}

  get isFull(): boolean {
    return this.characters >= INSERT_CHARACTERS || this.documents.length >= 2000;
  }

  add(document: CorpusDocument): void {
    this.documents.push(document);
    this.characters += document.text.length + (document.title?.length ?? 0) + JSON.stringify(document.extra).length;
  }

  store(): Promise<unknown> {
    return rows(
      this.dataSource.manager,
      `INSERT INTO documents (corpus_id, id, title, text, extra)
       SELECT $1, * FROM unnest($2::text[], $3::text[], $4::text[], $5::jsonb[])`,
      [
        this.corpusId,
        this.documents.map(({ id }) => id),
        this.documents.map(({ title }) => title),
        this.documents.map(({ text }) => text),
        this.documents.map(({ extra }) => JSON.stringify(extra)),
      ],
    );
  }
}

/** Reads the next batch while the database stores up to `atOnce` others. Returns the number of documents. */
export async function writeDocuments(
  documents: AsyncIterable<CorpusDocument>,
  newBatch: () => DocumentBatch,
  atOnce: number,
  onProgress: (documents: number) => void,
): Promise<number> {
  const storing: Promise<unknown>[] = [];
  let count = 0;
  let batch = newBatch();
  const flush = async (): Promise<void> => {
    if (storing.length === atOnce) await storing.shift();
    onProgress(count);
    const stored = batch.store();
    // Its failure is thrown when its turn comes.
    stored.catch(() => undefined);
    storing.push(stored);
    batch = newBatch();
  };
  try {
    for await (const document of documents) {
      batch.add(document);
      count += 1;
      if (batch.isFull) await flush();
    }
    await flush();
    await Promise.all(storing);
    return count;
  } finally {
    await Promise.allSettled(storing);
  }
}
