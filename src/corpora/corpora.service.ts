import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { CorpusDocument } from '../evaluation/model.js';
import { byFile, fullTextOf, readCorpus } from '../formats/corpus.js';
import { writeDocument } from '../formats/native.js';
import type { Problem } from '../formats/problem.js';
import { ProblemList } from '../formats/report.js';
import type { Source } from '../formats/source.js';
import type { DocumentLookup } from '../kinds/qa/check-run.js';
import { inBatches, rows } from '../platform/database/sql.js';
import { Upkeep } from '../platform/database/upkeep.service.js';
import { Corpus } from './corpus.entity.js';

const BATCH_CHARACTERS = 1_000_000;
const UNUSED = 'NOT EXISTS (SELECT FROM tasks WHERE corpus_id = corpora.id)';

export type DocumentText = Omit<CorpusDocument, 'extra'>;

@Injectable()
export class Corpora {
  constructor(
    private readonly dataSource: DataSource,
    upkeep: Upkeep,
  ) {
    upkeep.sweeping.listen((manager) =>
      manager.query(`DELETE FROM corpora WHERE created_at < now() - interval '1 day' AND ${UNUSED}`),
    );
  }

  get(id: string): Promise<Corpus> {
    return this.dataSource.manager.findOneByOrFail(Corpus, { id });
  }

  /** Writes in short statements. Nobody sees the corpus until a task points at it. */
  async stage(
    source: Source,
    sha256: string,
    onProgress: (documents: number) => void,
  ): Promise<{ corpus: Corpus; problems: Problem[] }> {
    const { manager } = this.dataSource;
    const corpus = await manager.save(manager.create(Corpus, { sha256, documentCount: 0 }));
    const problems = new ProblemList(source.name);
    let batch: CorpusDocument[] = [];
    let characters = 0;
    const flush = async (): Promise<void> => {
      await inBatches(
        manager,
        `INSERT INTO documents SELECT $2, id, title, text, extra
         FROM json_to_recordset($1) AS d (id text, title text, text text, extra jsonb)`,
        batch,
        [corpus.id],
      );
      onProgress((corpus.documentCount += batch.length));
      batch = [];
      characters = 0;
    };
    for await (const document of readCorpus(source, (problem) => problems.add(problem))) {
      batch.push(document);
      characters += document.text.length;
      if (characters >= BATCH_CHARACTERS) await flush();
    }
    await flush();
    return { corpus: await manager.save(corpus), problems: byFile(problems.sorted()) };
  }

  async discardIfUnused(id: string): Promise<void> {
    await rows(this.dataSource.manager, `DELETE FROM corpora WHERE id = $1 AND ${UNUSED}`, [id]);
  }

  /** Two files can differ, and hold the same documents: a download is not the upload, byte for byte. */
  async haveSameDocuments(id: string, otherId: string | null): Promise<boolean> {
    if (otherId === null) return false;
    if (id === otherId) return true;
    if ((await this.get(id)).documentCount !== (await this.get(otherId)).documentCount) return false;
    const differing = await rows(
      this.dataSource.manager,
      `SELECT FROM documents a LEFT JOIN documents b ON b.corpus_id = $2 AND b.id = a.id
       WHERE a.corpus_id = $1 AND (a.title, a.text, a.extra) IS DISTINCT FROM (b.title, b.text, b.extra) LIMIT 1`,
      [id, otherId],
    );
    return differing.length === 0;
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

  documents(corpusId: string | null, ids: string[]): Promise<DocumentText[]> {
    return rows(
      this.dataSource.manager,
      'SELECT id, title, text FROM documents WHERE corpus_id = $1 AND id = ANY ($2) ORDER BY id',
      [corpusId, ids],
    );
  }

  lookup(corpusId: string | null): DocumentLookup | null {
    if (corpusId === null) return null;
    return async (ids) => {
      const documents = await this.documents(corpusId, ids);
      return new Map(documents.map((document) => [document.id, fullTextOf(document)]));
    };
  }

  asJsonLines(corpusId: string): Readable {
    return Readable.from(this.lines(corpusId), { objectMode: false });
  }

  private async *lines(corpusId: string): AsyncGenerator<string> {
    for (let after = ''; ;) {
      const page = await rows<CorpusDocument>(
        this.dataSource.manager,
        'SELECT id, title, text, extra FROM documents WHERE corpus_id = $1 AND id > $2 ORDER BY id LIMIT 500',
        [corpusId, after],
      );
      const last = page.at(-1);
      if (!last) return;
      yield page.map(writeDocument).join('');
      after = last.id;
    }
  }
}
