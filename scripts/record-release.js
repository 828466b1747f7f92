// Records what later versions must keep to: the OpenAPI document, and a backup and a package of the demo.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBuilt } from './lib/build.js';
import { launchChromium } from './lib/chromium.js';
import { exitWith, MAIN, root, ScriptError } from './lib/commands.js';
import { withDemoServer } from './lib/demo-server.js';
import { stageDemo } from './lib/demo-story.js';

const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const folder = join(root, 'test/compatibility/fixtures', version);
if (existsSync(folder)) exitWith(new ScriptError(`Version ${version} is recorded already: raise it in package.json.`));

await ensureBuilt();
await withDemoServer(async (server) => {
  const browser = await launchChromium();
  const { organizer } = (await stageDemo(browser, server)).api;
  const { id, token } = await organizer('POST', '/api/account/tokens', { name: 'release' });
  const palmares = (...parameters) =>
    execFileSync(process.execPath, [join(root, MAIN), ...parameters], {
      env: { PALMARES_URL: server.url, PALMARES_TOKEN: token },
    });
  mkdirSync(folder, { recursive: true });
  const document = await (await fetch(`${server.url}/api/openapi.json`)).json();
  writeFileSync(join(folder, 'openapi.json'), `${JSON.stringify(document, null, 1)}\n`);
  writeFileSync(join(folder, 'results.json'), palmares('results', 'equer-demo', '--json'));
  const unfinished = ['--task', 'general', '--task', 'medical', '--yes'];
  palmares('export', 'equer-demo', '--package', join(folder, 'package.zip'), '--with-corpus', ...unfinished);
  await organizer('DELETE', `/api/account/tokens/${id}`);
  await browser.close();
  palmares('backup', join(folder, 'backup.jsonl.gz'), '--data', server.data);
}).catch(exitWith);
