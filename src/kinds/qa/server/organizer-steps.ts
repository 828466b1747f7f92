import type { EntityManager } from 'typeorm';
import { blocker, chore, type KindSteps, taskPage } from '../../../overview/steps.js';
import { rows } from '../../../platform/database/sql.js';
import { nilStatusOf } from '../scoring/answer-key.js';
import { isQa } from './answer-pool.js';

const NO_CORPUS = {
  en: 'No corpus, though passages are judged',
  fr: 'Aucun corpus, alors que les passages sont jugés',
};

const OPEN_DOMAIN = {
  en: 'No corpus: as it stands, answers will cite no document and no passage',
  fr: 'Aucun corpus : en l’état, les réponses ne citeront ni document ni passage',
};

/** What the organizer's home page asks for in question answering: a corpus, and rulings on NIL. */
export async function addQaSteps(manager: EntityManager, steps: KindSteps): Promise<void> {
  if (!isQa(steps.scope)) return;
  askForCorpus(steps);
  await askForNilRulings(manager, steps);
}

function askForCorpus({ scope, preparation }: KindSteps): void {
  const { task, timeline } = scope;
  if (task.corpusId !== null) return;
  const page = taskPage(scope, 'settings/corpus');
  const isPreparing = !timeline.questionsReleased && timeline.phase !== 'closed';
  if (task.rules.units.includes('passage')) preparation.push(blocker('no-corpus', page, NO_CORPUS));
  else if (isPreparing) preparation.push(chore('open-domain', page, OPEN_DOMAIN));
}

/** A NIL response has no verdict while neither the key nor a correct item says whether the corpus holds an answer. */
async function askForNilRulings(manager: EntityManager, { scope, tallies, rulings }: KindSteps): Promise<void> {
  const unknown = tallies.flatMap(({ question, items }) => {
    const settled = items.map((verdict) => ({ verdict }));
    return nilStatusOf(question, settled) === 'unknown' ? question.id : [];
  });
  const answered = await rows<{ question: string }>(
    manager,
    `SELECT DISTINCT question FROM responses JOIN runs r ON r.id = run_id
     WHERE r.task_id = $1 AND r.status = 'accepted' AND r.standing <> 'disqualified' AND nil AND question = ANY ($2)`,
    [scope.task.id, unknown],
  );
  const first = unknown.find((id) => answered.some(({ question }) => question === id));
  if (first === undefined) return;
  rulings.push(
    blocker('nil-unruled', taskPage(scope, `questions?edit=${encodeURIComponent(first)}`), {
      en: `Questions with a NIL response to rule on: ${answered.length}, starting with ${first}`,
      fr: `Questions avec une réponse NIL à trancher : ${answered.length}, à commencer par ${first}`,
    }),
  );
}
