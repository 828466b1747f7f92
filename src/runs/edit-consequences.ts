import { isDeepStrictEqual } from 'node:util';
import type { TaskChange } from '../campaigns/tasks.service.js';
import { hasLiveBoard } from '../evaluation/leaderboard.js';
import { writtenKey } from '../evaluation/answer-groups.js';
import { type Question, QUESTION_TYPES } from '../evaluation/model.js';
import { aboutTask, someIds } from '../campaigns/wording.js';
import { kindOf } from '../kinds/index.js';
import { releasedFields } from '../kinds/released-columns.js';
import type { QuestionChanges } from '../questions/questions.service.js';

/** How many runs go beyond the limits on answers and on passages, and how many teams beyond the quota. */
export interface Excess {
  answers: number;
  passages: number;
  teams: number;
}

/** For a task that has runs. */
export function weighTaskChange({ task, before, consent }: TaskChange, excess: Excess): void {
  const ask = (en: string, fr: string): void => consent.ask(aboutTask(task, { en, fr }));
  const tell = (en: string, fr: string): void => consent.tell(aboutTask(task, { en, fr }));
  const was = before.rules;
  const now = task.rules;

  if (excess.answers > 0 && QUESTION_TYPES.some((type) => now.maxAnswers[type] < was.maxAnswers[type])) {
    ask(
      `accepted runs give more answers than the new limit (runs: ${excess.answers}). The answers beyond it will no longer be scored.`,
      `des runs acceptés donnent plus de réponses que la nouvelle limite (runs : ${excess.answers}). Les réponses en trop ne seront plus notées.`,
    );
  } else if (!isDeepStrictEqual(was.maxAnswers, now.maxAnswers)) {
    tell(
      'the runs already accepted were made under the former limits on answers.',
      'les runs déjà acceptés ont été faits avec les anciennes limites de réponses.',
    );
  }
  if (excess.passages > 0 && now.maxPassage < was.maxPassage) {
    ask(
      `accepted runs have passages longer than ${now.maxPassage} characters (runs: ${excess.passages}). They will still count, while new runs are held to the limit.`,
      `des runs acceptés ont des passages de plus de ${now.maxPassage} caractères (runs : ${excess.passages}). Ils compteront toujours, alors que la limite s’imposera aux nouveaux runs.`,
    );
  }
  if (hasLiveBoard(now) && now.runsPerTeam !== was.runsPerTeam) {
    ask(
      `teams’ official runs follow the new quota of ${now.runsPerTeam}. Among those that a team chose, or else among all its runs, the latest count.`,
      `les runs officiels des équipes suivent le nouveau quota de ${now.runsPerTeam}. Parmi ceux qu’une équipe a choisis, ou sinon parmi tous les siens, les plus récents comptent.`,
    );
  } else if (excess.teams > 0 && now.runsPerTeam < was.runsPerTeam) {
    ask(
      `some teams already have more runs than the new quota of ${now.runsPerTeam} (teams: ${excess.teams}). They will keep them all.`,
      `des équipes ont déjà plus de runs que le nouveau quota de ${now.runsPerTeam} (équipes : ${excess.teams}). Elles les garderont tous.`,
    );
  }
  if (task.rehearsal && !before.rehearsal) {
    ask('as a rehearsal, its runs will count for nothing.', 'devenue une répétition, ses runs ne compteront plus.');
  } else if (before.rehearsal && !task.rehearsal) {
    ask('the runs that were sent as a rehearsal will count.', 'les runs déposés pour une répétition compteront.');
  }
  if (was.passageCheck !== now.passageCheck) {
    tell('the runs already accepted are not checked again.', 'les runs déjà acceptés ne sont pas revérifiés.');
  }
  if (!isDeepStrictEqual(was.credit.toSorted(), now.credit.toSorted())) {
    tell(
      'every run is scored again, with the labels now credited.',
      'tous les runs sont notés de nouveau, avec les jugements désormais crédités.',
    );
  }
  if (was.measure !== now.measure) {
    tell('the runs are now ranked by the new measure.', 'les runs sont désormais classés selon la nouvelle mesure.');
  }
  const warning = task.kind === before.kind && kindOf(task.kind).warningOnSettings?.(was, now);
  if (warning) {
    ask(warning.en, warning.fr);
  } else if (!isDeepStrictEqual(was.settings, now.settings)) {
    tell(
      'scores and judging follow the new settings. No judgment is lost.',
      'les scores et le jugement suivent les nouveaux réglages. Aucun jugement n’est perdu.',
    );
  }
  if (now.judging.key === 'only' && was.judging.key !== 'only') {
    ask(
      'the key will give every verdict, and every run will be scored again. The judges’ labels are kept, but count again only if people judge again.',
      'le corrigé donnera tous les verdicts, et tous les runs seront notés de nouveau. Les jugements sont conservés, mais ne compteront de nouveau que si des personnes reprennent le jugement.',
    );
  } else if (!isDeepStrictEqual(was.judging, now.judging)) {
    tell(
      'verdicts and scores follow the new judging rules. No label is lost.',
      'les verdicts et les scores suivent les nouvelles règles de jugement. Aucun jugement n’est perdu.',
    );
  }
}

/** For a task that has runs. */
export function weighQuestionChanges({ task, added, edited, consent }: QuestionChanges): void {
  const where = (test: (before: Question, after: Question) => boolean): string =>
    someIds(edited.filter(({ before, after }) => test(before, after)).map(({ after }) => after));
  const ask = (ids: string, en: string, fr: string): void => {
    if (ids) consent.ask(aboutTask(task, { en: `${en} (${ids}).`, fr: `${fr} (${ids}).` }));
  };
  const tell = (ids: string, en: string, fr: string): void => {
    if (ids) consent.tell(aboutTask(task, { en: `${en} (${ids}).`, fr: `${fr} (${ids}).` }));
  };

  ask(
    someIds(added.filter(({ withdrawn }) => withdrawn === null)),
    'the runs already sent have no answer to a new question, and will score 0 on it',
    'les runs déjà déposés ne répondent pas à une nouvelle question, et y obtiendront 0',
  );
  ask(
    where(
      (before, after) =>
        before.text !== after.text || !isDeepStrictEqual(releasedFields(task, before), releasedFields(task, after)),
    ),
    'the runs already sent answer the former wording; their answers and their labels are kept',
    'les runs déjà déposés répondent à l’ancienne formulation ; leurs réponses et leurs jugements sont conservés',
  );
  ask(
    where((before, after) => before.expectedCount !== after.expectedCount),
    'the runs already sent will be scored against another number of expected items than they were told',
    'les runs déjà déposés seront notés sur un autre nombre d’éléments attendus que celui annoncé',
  );
  ask(
    where((before, after) => before.withdrawn !== null && after.withdrawn === null),
    'a withdrawn question will count again, and a run that skipped it will score 0 on it',
    'une question retirée comptera de nouveau, et un run qui l’a ignorée y obtiendra 0',
  );
  tell(
    where((before, after) => before.withdrawn === null && after.withdrawn !== null),
    'every run is scored again without what is withdrawn',
    'tous les runs sont notés de nouveau sans ce qui est retiré',
  );
  tell(
    where((before, after) => !isDeepStrictEqual(writtenKey(before), writtenKey(after))),
    'scores that rest on the known answers follow them; the judges’ labels stand',
    'les scores qui reposent sur le corrigé le suivent ; les jugements demeurent',
  );
}
