import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, ScriptError } from './commands.js';

/** The `engines` of package.json. This runs before anything is installed, so no library can read the range. */
export function checkNode(version = process.versions.node) {
  const [major, minor] = version.split('.').map(Number);
  const firstMinor = { 20: 19, 22: 13, 24: 11 }[major];
  if (major > 24 || minor >= firstMinor) return;
  throw new ScriptError(
    `Palmares needs Node.js 20 (from 20.19), 22 (from 22.13), or 24.11 or later, and this is ${version}: see https://nodejs.org.`,
  );
}

/** Compares the lock file with the record that npm writes at the end of each install. */
export function isInstalled(folder = root) {
  const record = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const packagesOf = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;
  const wanted = packagesOf(join(folder, 'package-lock.json'));
  const installed = packagesOf(record);
  return Object.entries(wanted).every(([path, { version, optional }]) =>
    installed[path] ? installed[path].version === version : path === '' || optional,
  );
}

export async function ensureInstalled() {
  checkNode();
  if (isInstalled()) return;
  console.error('Installing the dependencies…');
  const parameters = [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    // The lock file names each version and its digest, so a cached copy needs no check with the registry.
    '--prefer-offline',
    '--global=false',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  if (!(await run('npm', parameters, { shell: process.platform === 'win32' }))) {
    throw new ScriptError('The dependencies could not be installed: npm gives the cause above.');
  }
}
