import { execFileSync } from 'node:child_process';
import { describeIf, findProgram } from './requirements.js';

export const describeWithTrecEval = () => describeIf(findProgram('trec_eval'), 'trec_eval, which conda-forge has');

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
