import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt } from './lib/build.js';
import { exitWith, MAIN, root, stopWithNpm } from './lib/commands.js';
import { ensureInstalled } from './lib/install.js';

stopWithNpm();
await ensureInstalled().then(ensureBuilt).catch(exitWith);

// The server runs in this very process, so it gets the signals itself.
const main = join(root, MAIN);
process.argv = [process.execPath, main, 'serve', '--demo', ...process.argv.slice(2)];
await import(pathToFileURL(main).href);
