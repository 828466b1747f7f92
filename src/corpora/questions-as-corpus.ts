import type { EntityManager } from 'typeorm';
import type { Consent } from '../platform/consent.js';
import { oneRow } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';

const SAMPLE = 200;
const LONGEST_QUESTION = 500;

/**
 * A question file has the columns "id" and "text" too, so it reads as a corpus.
 * Taken for one, it would replace the documents and give the questions to the teams before their release.
 */
export async function guardAgainstQuestions(
  manager: EntityManager,
  corpusId: string,
  campaignId: string,
  consent: Consent,
): Promise<void> {
  const { sampled, known, asking } = await oneRow<{ sampled: number; known: number; asking: number }>(
    manager,
    `WITH sample AS (SELECT id, text FROM documents WHERE corpus_id = $1 ORDER BY id LIMIT ${SAMPLE})
     SELECT count(*)::integer AS sampled,
       count(*) FILTER (WHERE (id, btrim(text)) IN (
         SELECT q.id COLLATE "C", q.text FROM questions q JOIN tasks t ON t.id = q.task_id WHERE t.campaign_id = $2
       ))::integer AS known,
       count(*) FILTER (WHERE char_length(text) <= ${LONGEST_QUESTION} AND btrim(text) LIKE '%?')::integer AS asking
     FROM sample`,
    [corpusId, campaignId],
  );
  if (known > sampled / 2) {
    throw new Refusal(422, 'questions-as-corpus', {
      en: 'This file holds the campaign’s questions, not its documents; nothing was changed. Import it under Questions.',
      fr: 'Ce fichier contient les questions de la campagne, pas ses documents ; rien n’a été modifié. Importez-le dans Questions.',
    });
  }
  if (asking > sampled / 2) {
    consent.ask({
      en: 'This looks like a file of questions: most of its texts are short and end with a question mark. Teams will get it as the corpus.',
      fr: 'Ce fichier ressemble à un fichier de questions : la plupart de ses textes sont courts et finissent par un point d’interrogation. Les équipes le recevront comme corpus.',
    });
  }
  consent.settle();
}
