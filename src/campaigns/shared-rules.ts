import type { TaskRules } from '../evaluation/rules.js';

/** A task's rules, with those that another task of its series shares with it. */
export function withSharedRules(own: TaskRules, source: TaskRules): TaskRules {
  const { runsPerTeam, judging, sample, released, leaderboard, series, external, ...shared } = source;
  return {
    ...shared,
    runsPerTeam: own.runsPerTeam,
    judging: own.judging,
    ...(own.sample && { sample: own.sample }),
    ...(own.released && { released: own.released }),
    ...(own.leaderboard && { leaderboard: own.leaderboard }),
    // A program's output holds its scores, which a hidden test must not show.
    ...(external && { external: { ...external, showOutput: own.external?.showOutput ?? false } }),
    ...(own.series && { series: own.series }),
  };
}
