import type { Localized } from '../../../evaluation/language.js';
import type { TaskRules } from '../../../evaluation/rules.js';
import type { Notice } from '../../../evaluation/scores.js';
import { declaresNil } from './answer-key.js';
import { attemptOf } from './attempt.js';
import type { QaQuestion, QaResponse, QaTask } from './judged.js';

/** Looks at one question and at each run's responses to it. */
type Check = (judged: QaQuestion, lists: readonly QaResponse[][], rules: TaskRules) => Localized | null;

const nilLifted: Check = ({ question, nilStatus }) => {
  if (!declaresNil(question) || nilStatus === 'nil') return null;
  return {
    en: `Question ${question.id} is NIL in the key, but a response was judged correct, so NIL now counts as wrong. Correct the key or that verdict.`,
    fr: `La question ${question.id} est NIL dans le corrigé, mais une réponse a été jugée correcte : NIL y compte désormais comme faux. Rectifiez le corrigé ou ce verdict.`,
  };
};

const nilUnruled: Check = ({ question, nilStatus }, lists) => {
  if (nilStatus !== 'unknown' || !lists.some((list) => list.some(({ response }) => response.nil))) return null;
  return {
    en: `A run answers NIL to question ${question.id}, which has no known answer and no correct response. Add NIL or an answer to its key; until then that response is unjudged.`,
    fr: `Un run répond NIL à la question ${question.id}, qui n’a ni réponse connue ni réponse correcte. Ajoutez NIL ou une réponse à son corrigé ; d’ici là, cette réponse reste sans verdict.`,
  };
};

const tooManyHits: Check = (judged, lists, { units, credit }) => {
  const { question, expected, nilStatus } = judged;
  if (question.type !== 'list' || question.expectedCount === null || nilStatus === 'nil') return null;
  const counts = lists.flatMap((list) =>
    units.map((unit) => attemptOf(judged, list, unit, credit, 'lower').hits.length),
  );
  const most = Math.max(0, ...counts);
  if (most <= expected) return null;
  return {
    en: `A run has ${most} distinct right items on question ${question.id}, which expects ${expected}; the surplus earns nothing. Check its expected count and its classes.`,
    fr: `Un run donne ${most} éléments justes et distincts à la question ${question.id}, qui en attend ${expected} ; le surplus ne rapporte rien. Vérifiez son nombre attendu et ses classes.`,
  };
};

const expectedOverLimit: Check = ({ question, expected }, _lists, { maxAnswers }) => {
  if (question.type !== 'list' || expected <= maxAnswers.list) return null;
  return {
    en: `Question ${question.id} expects ${expected} items but a run may give only ${maxAnswers.list}, so none can reach a NIAP of 1.`,
    fr: `La question ${question.id} attend ${expected} éléments, mais un run ne peut en donner que ${maxAnswers.list} : aucun ne peut atteindre un NIAP de 1.`,
  };
};

const CHECKS: Record<string, Check> = {
  'nil-lifted': nilLifted,
  'nil-unruled': nilUnruled,
  'too-many-hits': tooManyHits,
  'expected-over-limit': expectedOverLimit,
};

export function noticesOf(task: QaTask, rules: TaskRules): Notice[] {
  return task.questions.flatMap((judged) => {
    const question = judged.question.id;
    const lists = task.runs.map((run) => run.byQuestion.get(question) ?? []);
    return Object.entries(CHECKS).flatMap(([code, check]) => {
      const message = check(judged, lists, rules);
      return message ? [{ code, question, message }] : [];
    });
  });
}
