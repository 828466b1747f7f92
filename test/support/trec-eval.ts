import { execFileSync, spawnSync } from 'node:child_process';
import { describe } from '@jest/globals';

/** In CI the tests run, and fail without the program, unless `.ci/run` had no way to install it. */
export function describeWithTrecEval(): typeof describe | typeof describe.skip {
  const installed = spawnSync('trec_eval', ['-v']).error === undefined;
  if (installed || (process.env.CI && !process.env.SKIP_TREC_EVAL)) return describe;
  process.stderr.write('Skipping the comparisons with trec_eval: it is not on the PATH. conda-forge has it.\n');
  return describe.skip;
}

/** The means that `trec_eval -c` prints, to four decimals, in the order of `measures` (such as `ndcg_cut.10`). */
export function trecEval(qrels: string, run: string, measures: string[]): number[] {
  const flags = measures.flatMap((measure) => ['-m', measure]);
  const output = execFileSync('trec_eval', ['-c', ...flags, qrels, run], { encoding: 'utf8' });
  return measures.map((measure) => meanIn(output, measure));
}

export function meanIn(output: string, measure: string): number {
  const found = new RegExp(`^${measure.replace('.', '_')}\\s+all\\s+(\\S+)$`, 'm').exec(output);
  if (!found) throw new Error(`trec_eval gave no ${measure}`);
  return Number(found[1]);
}
