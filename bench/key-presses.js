// Every key that one judge presses on the real screen, in Chromium, to give each item of a pool its true label.
// `node bench/key-presses.js generated` or `nq301` runs one of the two pools.
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, withServer } from './lib/harness.js';
import { nq301Pool } from './lib/nq301-pool.js';
import { judgeAll, verify, withJudge } from './lib/screen-judge.js';

const TARGET = 0.8;
const POOLS = { generated: () => generatePool({ questions: 32 }), nq301: nq301Pool };
const ratio = (a, b) => Number((a / b).toFixed(3));

async function measure(server, { id, files, stats, truthOf }) {
  await applyCampaign(server, files);
  return withJudge(server, id, 'main', async (screen) => {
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
      'share of wrong answers': ratio(stats.wrongResponses, stats.responses),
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

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(POOLS)) {
  if (!POOLS[name]) throw new Error(`There is no pool "${name}". Choose among: ${Object.keys(POOLS).join(', ')}.`);
  const pool = POOLS[name]();
  if (!pool) {
    console.log(`${name}: skipped, as its data is absent.`);
    continue;
  }
  const result = await withServer((server) => measure(server, pool));
  console.log(name === 'generated' ? `${name} (target: at most ${TARGET} a distinct item)` : name);
  console.table(result);
  if (name === 'generated' && result['presses / distinct item'] > TARGET) process.exitCode = 1;
}
