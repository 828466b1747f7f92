import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import type { Localized } from '../evaluation/language.js';
import type { CorpusDocument, Question, QuestionSource } from '../evaluation/model.js';
import { isWithheld } from '../outputs/package/withheld.js';
import { rows } from '../platform/database/sql.js';

type Change = { before?: Question; after: Question };

/** What the corpus has against the sources that these changes set. One that stays is not checked again. */
export async function sourceFaults(manager: EntityManager, task: Task, changes: Change[]): Promise<Localized[]> {
  const sources = changes.flatMap(({ before, after: { id, source } }) =>
    source && !isDeepStrictEqual(before?.source, source) ? { id, ...source } : [],
  );
  if (sources.length === 0) return [];
  const documents = await rows<CorpusDocument>(
    manager,
    'SELECT id, text, extra FROM documents WHERE corpus_id = $1 AND id = ANY ($2)',
    [task.corpusId, sources.map(({ document }) => document)],
  );
  const texts = new Map(documents.map((one) => [one.id, isWithheld(one) ? null : one.text]));
  return sources.flatMap((source) => faultOf(source, texts.get(source.document)) ?? []);
}

function faultOf(
  { id, document, answer, start }: QuestionSource & { id: string },
  text?: string | null,
): Localized | null {
  if (text === undefined) {
    return {
      en: `The source of question "${id}" is document "${document}", which the corpus does not hold.`,
      fr: `La source de la question « ${id} » est le document « ${document} », absent du corpus.`,
    };
  }
  if (text === null || [...text].slice(start).join('').normalize().startsWith(answer.normalize())) return null;
  return {
    en: `The source of question "${id}" is not at character ${start} of document "${document}".`,
    fr: `La source de la question « ${id} » ne se trouve pas au caractère ${start} du document « ${document} ».`,
  };
}
