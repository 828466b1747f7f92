// npm runs this before it packs the project, and so when it installs it from a git URL.
import { ensureBuilt } from './lib/build.js';
import { exitWith } from './lib/commands.js';
import { ensureInstalled } from './lib/install.js';

await ensureInstalled().then(ensureBuilt).catch(exitWith);
