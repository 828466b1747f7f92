import { createHash } from 'node:crypto';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const CACHE = resolve('dist/test-databases');

/** Creating an embedded database takes seconds and copying one does not, so each test server starts from a copy. */
export default function prepareEmbeddedTemplate() {
  const hash = createHash('sha256').update(readFileSync('package-lock.json'));
  for (const file of readdirSync('migrations')) hash.update(readFileSync(join('migrations', file)));
  const template = join(CACHE, hash.digest('hex').slice(0, 16));
  process.env.TEST_EMBEDDED_TEMPLATE = template;
  if (existsSync(template)) return;

  rmSync(CACHE, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  const script = `
    import { Config } from './dist/src/platform/config.js';
    import { openDatabase } from './dist/src/platform/database/open-database.js';
    await (await openDatabase(new Config(process.argv[1], {}), [])).close();`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', script, `${template}.new`], { stdio: 'inherit' });
  renameSync(`${template}.new`, template);
}
