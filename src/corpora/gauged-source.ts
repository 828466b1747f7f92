import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { chunksOf, streamOf } from '../formats/archive/bytes.js';
import { sha256Of, type Source } from '../formats/source.js';
import type { JobProgress } from '../platform/jobs/job.entity.js';

/** Watches a corpus's file as it is read, to tell the progress and the checksum with no pass of their own. */
export class GaugedSource {
  readonly source: Source;
  private position = 0;
  private digest: string | null = null;

  /** Without `size`, it is known once the file has been read to its end. */
  constructor(
    private readonly file: Source,
    private size: number | null = null,
  ) {
    this.source = file.files ? file : { ...file, open: (): Readable => streamOf(this.chunks()) };
  }

  /** It covers the chosen encoding, since the same bytes give other documents in another one. */
  async sha256(): Promise<string> {
    this.digest ??= await sha256Of(this.source);
    const encoding = this.file.hints?.encoding;
    return encoding ? createHash('sha256').update(`${this.digest} ${encoding}`).digest('hex') : this.digest;
  }

  /** A folder has no size, and a zip is read to its end before its first document: their end is not known. */
  progress(documents: number): JobProgress {
    const { name } = this.file;
    const step = { en: `Storing the documents of ${name}`, fr: `Enregistrement des documents de ${name}` };
    if (this.size === null || this.position >= this.size) return { step, done: documents, total: null };
    return { step, done: this.position, total: this.size };
  }

  private async *chunks(): AsyncGenerator<Buffer> {
    const hash = this.digest === null ? createHash('sha256') : null;
    let position = 0;
    for await (const chunk of chunksOf(this.file)) {
      hash?.update(chunk);
      this.position = position += chunk.length;
      yield chunk;
    }
    this.size = position;
    if (hash) this.digest = hash.digest('hex');
  }
}
