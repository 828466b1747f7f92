import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { loadDocuments } from '../corpora/corpora.service.js';
import { documentsAfter } from '../corpora/document-pages.js';
import { CorpusSearch } from '../corpora/search/corpus-search.service.js';
import type { Language } from '../evaluation/language.js';
import type { CorpusDocument } from '../evaluation/model.js';
import { peek } from '../formats/archive/bytes.js';
import { imageIn } from '../formats/images.js';
import type { RunRequest, Work } from '../kinds/baselines.js';
import { kindOf } from '../kinds/index.js';
import { releasedFields } from '../kinds/released-columns.js';
import { Refusal } from '../platform/refusal.js';
import { Images, imagesOf } from '../questions/images.service.js';
import { loadProvided } from '../questions/provided/provided.store.js';
import { questionsOf } from '../questions/questions.store.js';
import { MOST_IMAGE_BYTES } from '../systems/images.js';
import { type SearchableCorpus, SystemRefusal } from '../systems/system.js';
import type { Choice } from './system-runs.store.js';

const PAGE_BYTES = 2 ** 20;

/** A system that cannot run as it was asked to is a refusal like any other. */
export async function refusingAsHttp<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof SystemRefusal ? new Refusal(409, 'system-refused', error.text) : error;
  }
}

/** Changes with all that a system may send, and not with the key. */
export async function digestOfInputs(manager: EntityManager, { campaign, task }: TaskRef): Promise<string> {
  const asked = (await questionsOf(manager, task))
    .filter(({ withdrawn }) => withdrawn === null)
    .map((one) => [one.id, one.text, one.type, one.expectedCount, releasedFields(task, one)]);
  const inputs = [task.kind, campaign.language, task.corpusId, (await imagesOf(manager, task))?.sha256, asked];
  return createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
}

/** What a system reads of a task on this server. Never inside a transaction. */
@Injectable()
export class TaskSources {
  constructor(
    private readonly dataSource: DataSource,
    private readonly search: CorpusSearch,
    private readonly images: Images,
  ) {}

  corpus(corpusId: string, language: Language): SearchableCorpus {
    return {
      rank: (query, limit) => this.search.rank(corpusId, language, query, limit),
      frequencies: (terms) => this.search.frequencies(corpusId, language, terms),
      documents: (ids) => loadDocuments(this.dataSource.manager, corpusId, ids),
    };
  }

  /** Sends nothing. */
  async plan(ref: TaskRef, { system, settings }: Choice): Promise<Work> {
    const { planRuns } = await import('../kinds/baselines.js');
    const questions = await questionsOf(this.dataSource.manager, ref.task);
    const sources = { ...this.documentsOf(ref), image: await this.imageSourceOf(ref) };
    return planRuns({ system, settings, kind: kindOf(ref.task.kind).id, setup: setupOf(ref), questions, sources });
  }

  private documentsOf({ campaign, task }: TaskRef): RunRequest['sources'] {
    const { corpusId } = task;
    if (corpusId === null) return {};
    let provided: ReturnType<typeof loadProvided> | undefined;
    return {
      corpus: this.corpus(corpusId, campaign.language),
      allDocuments: () => this.allDocuments(corpusId),
      provided: async (question) => {
        provided ??= loadProvided(this.dataSource.manager, task);
        return (await provided).get(question)?.map(({ id }) => id) ?? [];
      },
    };
  }

  private async *allDocuments(corpusId: string): AsyncGenerator<CorpusDocument> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const page = await documentsAfter(this.dataSource.manager, corpusId, after, PAGE_BYTES);
      yield* page;
      after = page.at(-1)?.id;
    }
  }

  private async imageSourceOf({ task }: TaskRef): Promise<RunRequest['sources']['image']> {
    const file = await imagesOf(this.dataSource.manager, task);
    if (!file) return undefined;
    const zip = await this.images.open(file);
    return async (path) => {
      const source = imageIn(zip, path);
      return source && (await peek(source, MOST_IMAGE_BYTES + 1)).head;
    };
  }
}
