import { spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** TypeScript 7 compiles several times faster; 6 is installed too, for the libraries that call its API. */
export const TSC = 'node_modules/typescript-native/bin/tsc';
export const VITE = 'node_modules/vite/bin/vite.js';
export const MAIN = 'dist/src/cli/main.js';

/** A cause to print as it is, without a stack trace. */
export class ScriptError extends Error {}

/**
 * Runs a program at the project's root, and tells whether it succeeded. It does not outlive an interrupted script.
 * One that `givesWay` takes only the processor time that others leave.
 */
export function run(program, parameters, { givesWay = false, ...options } = {}) {
  const child = spawn(program, parameters, { cwd: root, stdio: 'inherit', ...options });
  if (givesWay && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const stop = (signal) => {
    child.kill(signal);
    process.exit(1);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve(code === 0));
  }).finally(() => process.off('SIGINT', stop).off('SIGTERM', stop));
}

export const runNode = (...parameters) => run(process.execPath, parameters);

export function report(error) {
  console.error(error instanceof ScriptError ? error.message : error);
}

export function exitWith(error) {
  report(error);
  process.exit(1);
}

/** npm passes a signal to the shell that runs the script, and Debian's dies of it without passing it further. */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, 100).unref();
}
