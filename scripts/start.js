import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt } from './lib/build.js';
import { exitWith, MAIN, root } from './lib/commands.js';
import { ensureInstalled } from './lib/install.js';

await ensureInstalled().then(ensureBuilt).catch(exitWith);

// The server runs in this very process: it gets every signal, and cannot be left behind as an orphan.
const main = join(root, MAIN);
process.argv = [process.execPath, main, 'serve', '--demo', ...process.argv.slice(2)];
await import(pathToFileURL(main).href);
