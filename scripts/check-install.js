// Installs Palmares as its users do, outside the checkout, and runs each installation. It needs the npm registry.
// Usage: npm run check-install -- [tarball] [git] [image] [compose]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkLibrary, checkServesDemo } from '../test/support/installed.js';
import { root } from './lib/commands.js';

const scratch = mkdtempSync(join(tmpdir(), 'palmares-install-'));
// Those of `npm run` would point the inner npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);
const run = (cwd, program, ...parameters) =>
  execFileSync(program, parameters, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

function folder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

async function installFrom(name, spec) {
  const project = folder(name);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', spec);
  await checkServesDemo(join(project, 'node_modules/.bin/palmares'), project);
  checkLibrary(project);
}

/** Carries out the Dockerfile's COPY and RUN lines, with a folder for each stage's /app. */
function runDockerfile() {
  const context = folder('context');
  run(root, 'git', 'clone', '--quiet', root, context);
  for (const name of readFileSync(join(root, '.dockerignore'), 'utf8').match(/^[\w.-]+$/gm)) {
    rmSync(join(context, name), { recursive: true, force: true });
  }
  let stage;
  for (const line of readFileSync(join(root, 'Dockerfile'), 'utf8').split('\n')) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'FROM') stage = folder(`stage-${words[2] ?? 'final'}`);
    // The last RUN needs the image's user and its /usr/local/bin.
    if (instruction === 'RUN' && words[0] === 'npm') run(stage, 'sh', '-c', words.join(' '));
    if (instruction !== 'COPY') continue;
    const from = words[0].startsWith('--from=') ? folder(`stage-${words.shift().slice(7)}`) : context;
    const target = words.pop();
    for (const source of words.map((word) => word.replace(/^\/app\//, ''))) {
      cpSync(join(from, source), join(stage, target, target === './' ? source : ''), {
        recursive: true,
        verbatimSymlinks: true,
      });
    }
  }
  return stage;
}

const CHECKS = {
  tarball: () =>
    installFrom('tarball', join(scratch, run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim())),
  git: () => installFrom('git', `git+${pathToFileURL(root)}`),
  image() {
    const app = runDockerfile();
    return checkServesDemo(join(app, 'dist/src/cli/main.js'), app);
  },
  compose() {
    const command = 'if docker compose version >/dev/null 2>&1; then docker compose "$@"; else docker-compose "$@"; fi';
    const config = (password) =>
      run(root, 'sh', '-c', `export POSTGRES_PASSWORD=${password}; ${command}`, 'sh', 'config', '--services');
    assert.deepEqual(config('abc').trim().split('\n').sort(), ['app', 'database', 'worker']);
    assert.throws(() => config(''), /POSTGRES_PASSWORD/);
  },
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
    await CHECKS[name]();
    console.log(`${name}: ok, on Node ${process.versions.node}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
