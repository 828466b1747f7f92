import type { Localized } from '../evaluation/language.js';
import { hasLiveBoard } from '../evaluation/leaderboard.js';
import { hasJudges, kindOf } from '../kinds/index.js';
import { Refusal } from '../platform/refusal.js';
import type { Task } from './task.entity.js';
import { aboutTask } from './wording.js';

type Settings = Pick<Task, 'slug' | 'kind' | 'rules'>;

function misfitOfGrader(task: Settings): Localized | null {
  const { rules } = task;
  if (!hasLiveBoard(rules)) {
    return {
      en: 'only a live leaderboard (opens: with_task) can have a grader.',
      fr: 'seul un classement ouvert pendant la tâche (opens: with_task) peut être noté par un modèle.',
    };
  }
  if (!hasJudges(task) && rules.judging.key !== 'only') {
    return {
      en: 'nothing is judged in this task, so its leaderboard needs no grader.',
      fr: 'rien n’est jugé dans cette tâche : son classement n’a pas besoin de modèle.',
    };
  }
  if (!rules.external?.measures.some(({ name }) => name === rules.measure)) return null;
  return {
    en: 'a leaderboard that has a grader cannot rank by an external measure.',
    fr: 'un classement noté par un modèle ne peut pas classer selon une mesure externe.',
  };
}

function misfitOf(task: Settings): Localized | null {
  if (!task.rules.leaderboard) return null;
  if (kindOf(task.kind).comparesRuns) {
    return {
      en: 'this kind of task has no leaderboard, since a run’s score depends on the other runs.',
      fr: 'ce genre de tâche n’a pas de classement en direct, car le score d’un run y dépend des autres runs.',
    };
  }
  if (task.rules.leaderboard.grader !== undefined) return misfitOfGrader(task);
  if (!hasLiveBoard(task.rules) || !hasJudges(task)) return null;
  return {
    en: 'a live leaderboard cannot wait for judges. Let the key give every verdict (judging.key: only), name a model to grade it (grader: NAME), or open the leaderboard after the results (opens: after_results).',
    fr: 'un classement en direct ne peut pas attendre des juges. Laissez le corrigé donner tous les verdicts (judging.key: only), désignez un modèle pour le noter (grader: NOM), ou ouvrez le classement après les résultats (opens: after_results).',
  };
}

export function requireFittingBoard(task: Settings): void {
  const misfit = misfitOf(task);
  if (misfit) throw new Refusal(400, 'leaderboard-does-not-fit', aboutTask(task, misfit));
}

const WORDS = {
  participants: { en: 'for participants', fr: 'pour les participants' },
  public: { en: 'public', fr: 'public' },
  best: { en: 'best run', fr: 'meilleur run' },
  latest: { en: 'latest run', fr: 'dernier run' },
  chosen: { en: 'chosen run', fr: 'run choisi' },
  with_task: { en: 'while the task is open', fr: 'pendant la tâche' },
  after_results: { en: 'after the results', fr: 'après les résultats' },
};

/** For the audit log and the list of rule changes. */
export function describeBoard({ rules: { leaderboard } }: Pick<Task, 'rules'>): Localized {
  if (!leaderboard) return { en: 'none', fr: 'aucun' };
  const { audience, show, opens, perDay, total, grader } = leaderboard;
  const terms = (language: keyof Localized): string =>
    [WORDS[audience], WORDS[opens], WORDS[show]].map((words) => words[language]).join(', ');
  return {
    en: `${terms('en')}, ${perDay} a day, ${total} in all${grader ? `, graded by the model ${grader}` : ''}`,
    fr: `${terms('fr')}, ${perDay} par jour, ${total} en tout${grader ? `, noté par le modèle ${grader}` : ''}`,
  };
}
