import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { CorpusDocument } from '../evaluation/model.js';
import { byFile, pickFromCorpus, type Picking, readCorpus } from '../formats/corpus.js';
import { writeDocument } from '../formats/native.js';
import { citableText, isWithheld } from '../outputs/package/withheld.js';
import type { Problem } from '../formats/problem.js';
import { ProblemList } from '../formats/report.js';
import type { DocumentLookup } from '../kinds/run-lines.js';
import { Config } from '../platform/config.js';
import { anyRow, oneRow, rows } from '../platform/database/sql.js';
import { Upkeep } from '../platform/database/upkeep.service.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { Corpus } from './corpus.entity.js';
import { documentsAfter, PAGE_DOCUMENTS } from './document-pages.js';
import { CopyBatch, InsertBatch, writeDocuments } from './document-writer.js';
import type { GaugedSource } from './gauged-source.js';

const PAGE_BYTES = 4_000_000;
const UNUSED = 'NOT EXISTS (SELECT FROM tasks WHERE corpus_id = corpora.id)';

type Change = (document: CorpusDocument) => CorpusDocument;

export type DocumentText = Omit<CorpusDocument, 'extra'>;

@Injectable()
export class Corpora {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    upkeep: Upkeep,
  ) {
    upkeep.sweeping.listen((manager) =>
      rows(manager, `DELETE FROM corpora WHERE created_at < now() - interval '1 day' AND ${UNUSED}`),
    );
  }

  get(id: string): Promise<Corpus> {
    return this.dataSource.manager.findOneByOrFail(Corpus, { id });
  }

  /** Writes in short statements. Nobody sees the corpus until a task points at it. */
  async stage(
    file: GaugedSource,
    report: ReportProgress,
    picking?: Picking,
  ): Promise<{ corpus: Corpus; problems: Problem[] }> {
    const { manager } = this.dataSource;
    const corpus = manager.create(Corpus, { sha256: '', documentCount: 0 });
    await manager.insert(Corpus, corpus);
    const problems = new ProblemList(file.source.name);
    const [Batch, atOnce] = this.config.embedded ? [InsertBatch, 1] : [CopyBatch, 2];
    const note = (problem: Problem): void => problems.add(problem);
    try {
      corpus.documentCount = await writeDocuments(
        picking ? pickFromCorpus(file.source, picking, note) : readCorpus(file.source, note),
        () => new Batch(this.dataSource, corpus.id),
        atOnce,
        (documents) => report(file.progress(documents)),
      );
      corpus.sha256 = await file.sha256();
      // Taking a new corpus for a small one, the planner would sort all of it for each page.
      if (corpus.documentCount > 10 * PAGE_DOCUMENTS) await manager.query('ANALYZE documents (corpus_id, id)');
      await manager.update(Corpus, { id: corpus.id }, corpus);
      return { corpus, problems: byFile(problems.sorted()) };
    } catch (error) {
      await this.discardIfUnused(corpus.id);
      throw error;
    }
  }

  /** Records where each page starts in the file that teams download. False if the corpus is gone. */
  saveDownloadLayout(id: string, layout: object): Promise<boolean> {
    return anyRow(this.dataSource.manager, 'UPDATE corpora SET download = $2 WHERE id = $1 RETURNING id', [id, layout]);
  }

  isBeingJudged(taskId: string): Promise<boolean> {
    return anyRow(this.dataSource.manager, 'SELECT FROM items WHERE task_id = $1 LIMIT 1', [taskId]);
  }

  async discardIfUnused(id: string): Promise<void> {
    await rows(this.dataSource.manager, `DELETE FROM corpora WHERE id = $1 AND ${UNUSED}`, [id]);
  }

  /** Two files can differ, and hold the same documents: a download is not the upload, byte for byte. */
  async haveSameDocuments(id: string, otherId: string | null): Promise<boolean> {
    if (otherId === null) return false;
    if (id === otherId) return true;
    if ((await this.get(id)).documentCount !== (await this.get(otherId)).documentCount) return false;
    for (let after = ''; ;) {
      const { last, same } = await oneRow<{ last: string | null; same: boolean }>(
        this.dataSource.manager,
        `SELECT max(a.id) AS last, bool_and(EXISTS (
           SELECT FROM documents b WHERE b.corpus_id = $2 AND b.id = a.id
             AND (a.title, a.text, a.extra) IS NOT DISTINCT FROM (b.title, b.text, b.extra))) AS same
         FROM (SELECT * FROM documents WHERE corpus_id = $1 AND id > $3 ORDER BY id LIMIT ${PAGE_DOCUMENTS}) a`,
        [id, otherId, after],
      );
      if (last === null) return true;
      if (!same) return false;
      after = last;
    }
  }

  firstDocuments(corpusId: string): Promise<DocumentText[]> {
    return rows(
      this.dataSource.manager,
      `SELECT id, left(title, 200) AS title,
         CASE WHEN char_length(text) > 300 THEN left(text, 300) || '…' ELSE text END AS text
       FROM documents WHERE corpus_id = $1 ORDER BY id LIMIT 5`,
      [corpusId],
    );
  }

  lookup(corpusId: string | null): DocumentLookup | null {
    if (corpusId === null) return null;
    return async (ids, { withTexts } = { withTexts: true }) => {
      if (!withTexts) {
        const idsAlone = 'SELECT id FROM documents WHERE corpus_id = $1 AND id = ANY ($2)';
        const known = await rows<{ id: string }>(this.dataSource.manager, idsAlone, [corpusId, ids]);
        return new Map(known.map(({ id }) => [id, null]));
      }
      const sql = 'SELECT id, title, text, extra FROM documents WHERE corpus_id = $1 AND id = ANY ($2)';
      const documents = await rows<CorpusDocument>(this.dataSource.manager, sql, [corpusId, ids]);
      return new Map(documents.map((document) => [document.id, citableText(document)]));
    };
  }

  /** Whether it came from a package that left the texts out. */
  async isWithheld(corpusId: string): Promise<boolean> {
    const sql = 'SELECT text, extra FROM documents WHERE corpus_id = $1 ORDER BY id LIMIT 1';
    return (await rows<CorpusDocument>(this.dataSource.manager, sql, [corpusId])).some(isWithheld);
  }

  asJsonLines(corpusId: string, change?: Change): Readable {
    async function* bytesOf(pages: AsyncIterable<{ bytes: Buffer }>): AsyncGenerator<Buffer> {
      for await (const { bytes } of pages) yield bytes;
    }
    return Readable.from(bytesOf(this.pages(corpusId, '', change)), { objectMode: false });
  }

  /** The documents whose ids come after `start`, as JSON Lines. */
  async *pages(
    corpusId: string,
    start = '',
    change: Change = (document) => document,
  ): AsyncGenerator<{ after: string; bytes: Buffer }> {
    for (let after = start; ;) {
      const page = await documentsAfter(this.dataSource.manager, corpusId, after, PAGE_BYTES);
      const last = page.at(-1);
      if (!last) return;
      yield { after, bytes: Buffer.from(page.map(change).map(writeDocument).join('')) };
      after = last.id;
    }
  }
}

export function loadDocuments(manager: EntityManager, corpusId: string | null, ids: string[]): Promise<DocumentText[]> {
  const sql = 'SELECT id, title, text FROM documents WHERE corpus_id = $1 AND id = ANY ($2) ORDER BY id';
  return rows(manager, sql, [corpusId, ids]);
}
