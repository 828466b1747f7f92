import type { NewTask } from '../campaigns/settings.dto.js';
import { blankTask } from '../campaigns/settings.service.js';
import type { TaskSettings } from '../campaigns/tasks.service.js';
import type { Language } from '../evaluation/language.js';
import { DEFAULT_LEADERBOARD, type TaskRules } from '../evaluation/rules.js';
import { hasJudges } from '../kinds/index.js';

const SERIES = 'main';

/** Development with a live leaderboard, then a hidden test, whose later runs make the third phase. */
export function phaseTasks(language: Language, choice: Pick<NewTask, 'kind' | 'preset'>): TaskSettings[] {
  const development = blankTask('development', { en: 'Development', fr: 'Développement' }[language], 0, choice);
  const test = blankTask('test', 'Test', 1, choice);
  const common: TaskRules = { ...test.rules, series: SERIES };
  const byKey: TaskRules = hasJudges(test) ? { ...common, judging: { ...common.judging, key: 'only' } } : common;
  return [
    { ...development, rules: { ...byKey, leaderboard: DEFAULT_LEADERBOARD } },
    { ...test, rules: { ...common, leaderboard: { ...DEFAULT_LEADERBOARD, opens: 'after_results' } } },
  ];
}
