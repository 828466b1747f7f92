import { groupBy } from '../../evaluation/collections.js';
import type { Question } from '../../evaluation/model.js';
import type { Notice } from '../../evaluation/scores.js';

export const COMPOSITE = 'all';

export interface Problem {
  composite: Question;
  steps: Question[];
}

const byProblem = (questions: readonly Question[]): Map<string, Question[]> =>
  groupBy(questions, ({ tags }) => tags['problem'] ?? '');

function problemOf(questions: readonly Question[]): Problem | null {
  const steps = questions.filter(({ tags }) => tags['step'] !== COMPOSITE);
  const [composite, other] = questions.filter(({ tags }) => tags['step'] === COMPOSITE);
  const isWhole = steps.length > 1 && steps.every((_, at) => steps.some(({ tags }) => Number(tags['step']) === at + 1));
  return composite && !other && isWhole ? { composite, steps } : null;
}

export function problemsOf(questions: readonly Question[]): Problem[] {
  return [...byProblem(questions).values()].flatMap((own) => problemOf(own) ?? []);
}

export function incompleteProblems(questions: readonly Question[]): Notice[] {
  return [...byProblem(questions)]
    .filter(([, own]) => problemOf(own) === null)
    .map(([name, own]) => ({
      code: 'incomplete-problem',
      question: own[0]?.id ?? '',
      message: {
        en: `Problem ${name} is left out of the diagnosis: it needs one question with the step "all", and steps 1, 2 and so on, once each.`,
        fr: `Le problème ${name} est exclu du diagnostic : il lui faut une question d’étape « all », et des étapes 1, 2, etc., une fois chacune.`,
      },
    }));
}
