// Usage: npm run drill -- [--kills N] [--seed N] [--embedded]
import { parseArgs } from 'node:util';
import { ensureBuilt } from './lib/build.js';
import { exitWith, ScriptError } from './lib/commands.js';
import { ensureInstalled } from './lib/install.js';

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '50' },
    seed: { type: 'string', default: '1' },
    embedded: { type: 'boolean' },
  },
});
if (![values.kills, values.seed].every((value) => /^[1-9]\d*$/.test(value))) {
  exitWith(new ScriptError('--kills and --seed take whole numbers, from 1.'));
}
await ensureInstalled().then(ensureBuilt).catch(exitWith);

const { runDrill } = await import('../test/drill/drill.js');
const options = { embedded: values.embedded, kills: Number(values.kills), seed: Number(values.seed), log: console.log };
console.table(await runDrill(options).catch(exitWith));
console.log(
  'Nothing that was acknowledged is lost or doubled, no job is stuck, and the scores are the offline scorer’s.',
);
