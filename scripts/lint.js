import { ensureBuilt } from './lib/build.js';
import { exitWith } from './lib/commands.js';
import { ensureInstalled } from './lib/install.js';
import { lint } from './lib/lint.js';

// The type checks need the generated API types.
await ensureInstalled().then(ensureBuilt).catch(exitWith);
process.exitCode = (await lint()).length > 0 ? 1 : 0;
