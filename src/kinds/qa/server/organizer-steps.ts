import type { EntityManager } from 'typeorm';
import { hasDocuments } from '../../../campaigns/task.entity.js';
import type { Notice } from '../../../evaluation/scores.js';
import { blocker, chore, type KindSteps, taskPage } from '../../../overview/steps.js';
import { rows } from '../../../platform/database/sql.js';
import { storedScoresOf } from '../../../scores/task-scores.store.js';
import { isQa } from './answer-pool.js';

const NO_CORPUS = {
  en: 'No corpus, though passages are judged',
  fr: 'Aucun corpus, alors que les passages sont jugés',
};

const OPEN_DOMAIN = {
  en: 'No corpus: as it stands, answers will cite no document and no passage',
  fr: 'Aucun corpus : en l’état, les réponses ne citeront ni document ni passage',
};

/** What the organizer's home page asks for in question answering: a corpus, a complete key, and rulings on NIL. */
export async function addQaSteps(manager: EntityManager, steps: KindSteps): Promise<void> {
  if (!isQa(steps.scope)) return;
  askForCorpus(steps);
  const notices = (await storedScoresOf(manager, steps.scope.task.id))?.summary?.notices ?? [];
  askForKeys(steps, questionsWith('no-key', notices));
  await askForNilRulings(manager, steps, questionsWith('nil-unruled', notices));
}

function questionsWith(code: string, notices: readonly Notice[]): string[] {
  return notices.filter((notice) => notice.code === code).flatMap(({ question }) => question ?? []);
}

const editorPage = (scope: KindSteps['scope'], id: string): string =>
  taskPage(scope, `questions?edit=${encodeURIComponent(id)}`);

function askForKeys({ scope, rulings }: KindSteps, keyless: readonly string[]): void {
  const [first] = keyless;
  if (first === undefined) return;
  rulings.push(
    blocker('no-key', editorPage(scope, first), {
      en: `Questions that the key cannot judge: ${keyless.length}, starting with ${first}. Give them a known answer, or withdraw them`,
      fr: `Questions que le corrigé ne peut pas juger : ${keyless.length}, à commencer par ${first}. Donnez-leur une réponse, ou retirez-les`,
    }),
  );
}

function askForCorpus({ scope, preparation }: KindSteps): void {
  const { task, timeline } = scope;
  if (hasDocuments(task)) return;
  const page = taskPage(scope, 'settings/corpus');
  const isPreparing = !timeline.questionsReleased && timeline.phase !== 'closed';
  if (task.rules.units.includes('passage')) preparation.push(blocker('no-corpus', page, NO_CORPUS));
  else if (isPreparing) preparation.push(chore('open-domain', page, OPEN_DOMAIN));
}

/** A NIL response has no verdict while neither the key nor a correct item says whether the corpus holds an answer. */
async function askForNilRulings(
  manager: EntityManager,
  { scope, rulings }: KindSteps,
  unruled: string[],
): Promise<void> {
  const answered = await withoutDisqualified(manager, scope.task.id, unruled);
  const [first] = answered;
  if (first === undefined) return;
  rulings.push(
    blocker('nil-unruled', editorPage(scope, first), {
      en: `Questions with a NIL response to rule on: ${answered.length}, starting with ${first}`,
      fr: `Questions avec une réponse NIL à trancher : ${answered.length}, à commencer par ${first}`,
    }),
  );
}

/** The notices also cover disqualified runs, whose responses hold nothing up. */
async function withoutDisqualified(manager: EntityManager, taskId: string, questions: string[]): Promise<string[]> {
  if (questions.length === 0) return [];
  const kept = await rows<{ id: string }>(
    manager,
    `WITH live AS (SELECT id, standing FROM runs WHERE task_id = $1 AND status = 'accepted')
     SELECT id FROM unnest($2::text[]) WITH ORDINALITY AS given (id, place)
     WHERE NOT EXISTS (SELECT FROM live WHERE standing = 'disqualified') OR (
       SELECT true FROM responses WHERE question = given.id AND nil
         AND run_id = ANY (ARRAY(SELECT id FROM live WHERE standing <> 'disqualified')) LIMIT 1)
     ORDER BY place`,
    [taskId, questions],
  );
  return kept.map(({ id }) => id);
}
