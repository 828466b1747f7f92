// Serves the demo and reloads on every change. PORT is the UI's port (5173), API_PORT the server's (3000).
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ensureBuilt, forgetBuild } from './lib/build.js';
import { exitWith, MAIN, root, stopWithNpm, TSC, VITE } from './lib/commands.js';
import { ensureInstalled } from './lib/install.js';

stopWithNpm();
await ensureInstalled().then(ensureBuilt).catch(exitWith);
forgetBuild();

const { PORT = '5173', API_PORT = '3000' } = process.env;
const env = { PALMARES_PUBLIC_URL: `http://localhost:${PORT}`, ...process.env, API_PORT };
const children = new Set();
let stopping = false;

function start(parameters, stdout = 'inherit') {
  const child = spawn(process.execPath, parameters, { cwd: root, env, stdio: ['ignore', stdout, 'inherit'] });
  children.add(child);
  return child.on('exit', () => children.delete(child));
}

function stop(exitCode) {
  if (stopping) return;
  stopping = true;
  process.exitCode = exitCode;
  for (const child of children) child.kill();
}

const watch = (parameters, stdout) => start(parameters, stdout).on('exit', () => stop(1));
process.on('SIGINT', () => stop(0)).on('SIGTERM', () => stop(0));

// The server starts after the first compilation, which rewrites every file and would restart it.
let server;
const compiler = watch([TSC, '-p', 'tsconfig.json', '--noCheck', '--watch', '--preserveWatchOutput'], 'pipe');
createInterface({ input: compiler.stdout }).on('line', (line) => {
  if (/error TS\d+/.test(line)) console.error(line);
  if (stopping || !line.includes('Watching for file changes')) return;
  if (server) return void start(['scripts/generate-client.js']);
  const serve = [MAIN, 'serve', '--demo', '--port', API_PORT, ...process.argv.slice(2)];
  server = watch(['--enable-source-maps', '--watch', '--watch-preserve-output', ...serve]);
});
watch([VITE, 'judging-ui', '--port', PORT, '--strictPort', '--clearScreen', 'false']);
