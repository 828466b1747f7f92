// Every key that one judge presses on the real screen, in Chromium, to give each item of a pool its true label.
// `node bench/key-presses.js generated`, `nq301` or `realsumm` runs one pool. `--questions N` shortens realsumm.
import { parseArgs } from 'node:util';
import { generatePool } from './lib/generated-pool.js';
import * as gradedJudge from './lib/graded-judge.js';
import { applyCampaign, withServer } from './lib/harness.js';
import { realsummPool } from './lib/longform-pools.js';
import { nq301Pool } from './lib/nq301-pool.js';
import * as answerJudge from './lib/screen-judge.js';

const { values, positionals } = parseArgs({ options: { questions: { type: 'string' } }, allowPositionals: true });
/** A target is the most presses for a distinct item. */
const POOLS = {
  generated: { make: () => generatePool({ questions: 32 }), judge: answerJudge, target: 0.8 },
  nq301: { make: nq301Pool, judge: answerJudge },
  realsumm: {
    make: () => realsummPool({ questions: Number(values.questions ?? Infinity) }),
    judge: gradedJudge,
    target: 0.65,
  },
};
const ratio = (a, b) => Number((a / b).toFixed(3));

async function measure(server, { id, files, stats, truthOf }, { judgeAll, verify }) {
  await applyCampaign(server, files);
  return answerJudge.withJudge(server, id, 'main', async (screen) => {
    const byPurpose = {};
    let presses = 0;
    await judgeAll(screen, truthOf, (key, purpose) => {
      presses++;
      byPurpose[`presses: ${purpose}`] = (byPurpose[`presses: ${purpose}`] ?? 0) + 1;
      return screen.page.keyboard.press(key);
    });
    const items = await verify(screen, truthOf);
    if (items !== stats.items) throw new Error(`${items} items were labelled, of ${stats.items}.`);
    return {
      responses: stats.responses,
      ...(stats.wrongResponses && { 'share of wrong answers': ratio(stats.wrongResponses, stats.responses) }),
      ...(stats.givenNuggets && { 'share of nuggets given': ratio(stats.givenNuggets, items) }),
      'decisions, run by run': stats.decisionsRunByRun,
      'distinct items, all verified': items,
      ...(stats.withoutVerdict && { 'without a verdict in the set, labelled incorrect': stats.withoutVerdict }),
      'overlap: distinct items / run by run': ratio(items, stats.decisionsRunByRun),
      presses,
      ...byPurpose,
      'presses / distinct item': ratio(presses, items),
      'presses / run by run': ratio(presses, stats.decisionsRunByRun),
    };
  });
}

for (const name of positionals.length > 0 ? positionals : Object.keys(POOLS)) {
  if (!POOLS[name]) throw new Error(`There is no pool "${name}". Choose among: ${Object.keys(POOLS).join(', ')}.`);
  const { make, judge, target } = POOLS[name];
  const pool = make();
  if (!pool) {
    console.log(`${name}: skipped, as its data is absent.`);
    continue;
  }
  const result = await withServer((server) => measure(server, pool, judge));
  console.log(target ? `${name} (target: at most ${target} a distinct item)` : name);
  console.table(result);
  if (target && result['presses / distinct item'] > target) process.exitCode = 1;
}
