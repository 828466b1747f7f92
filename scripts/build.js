// Usage: node scripts/build.js [server] [types] [client] [ui]. Without a step, builds everything.
import { buildAll, buildSteps, steps } from './lib/build.js';
import { exitWith, ScriptError } from './lib/commands.js';

const names = process.argv.slice(2);
const unknown = names.find((name) => !Object.hasOwn(steps, name));
if (unknown) exitWith(new ScriptError(`"${unknown}" is not a build step: use ${Object.keys(steps).join(', ')}.`));
await (names.length > 0 ? buildSteps(names) : buildAll()).catch(exitWith);
