// Usage: node scripts/reference.js [--check]. Rewrites, from the built server, the tables of limits and of problem codes
// in docs/formats-problems.md, and schemas/campaign.schema.json. With --check, fails if they are out of date.
import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as prettier from 'prettier';
import { exitWith, root, ScriptError } from './lib/commands.js';
import { LIMIT_WORDING } from './lib/limit-wording.js';

const load = (path) => import(pathToFileURL(join(root, 'dist/src', path.replace(/\.ts$/, '.js'))).href);
const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function amount(value, unit) {
  if (unit !== 'bytes') return `${value.toLocaleString('en')} ${unit}`.trim();
  const power = [3, 2, 1, 0].find((exponent) => value % 1024 ** exponent === 0);
  return `${value / 1024 ** power} ${['bytes', 'KiB', 'MiB', 'GiB'][power]}`;
}

async function limitsTable() {
  const limits = new Map(
    Object.entries(await load('formats/limits.ts')).flatMap(([name, value]) =>
      typeof value === 'number'
        ? [[name, value]]
        : Object.entries(value).map(([key, inner]) => [`${name}.${key}`, inner]),
    ),
  );
  const unworded = [...limits.keys()].filter((name) => !(name in LIMIT_WORDING));
  if (unworded.length > 0) throw new ScriptError(`Describe ${unworded.join(', ')} in scripts/lib/limit-wording.js.`);
  const rows = Object.entries(LIMIT_WORDING).map(([name, [what, unit]]) => {
    if (!limits.has(name))
      throw new ScriptError(`${name} is no longer a limit: remove it from scripts/lib/limit-wording.js.`);
    return [what, amount(limits.get(name), unit)];
  });
  return table(['What', 'At most'], rows);
}

/** Stands for any argument of a message, and reads as an ellipsis. */
const ANYTHING = new Proxy(() => undefined, {
  apply: () => ANYTHING,
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => '…';
    return key === Symbol.iterator ? () => ['…'].values() : ANYTHING;
  },
});

function causeOf(message) {
  const [sentence] = message.replaceAll('NaN', '…').split(/(?<=\.) (?=[A-Z])/);
  return sentence
    .replace(/ \([^()]*…[^()]*\)/g, '')
    .replaceAll('"…"', '…')
    .replace(/[|<*_[]/g, '\\$&');
}

async function codesTable() {
  const rows = new Set();
  for (const file of fs
    .readdirSync(join(root, 'src'), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .sort()) {
    if (!/export const \w+_PROBLEMS\b/.test(fs.readFileSync(join(root, 'src', file), 'utf8'))) continue;
    const catalogs = Object.entries(await load(file)).filter(([name]) => name.endsWith('_PROBLEMS'));
    for (const entry of catalogs.flatMap(([, entries]) => Object.values(entries))) {
      const { code, severity, message } = typeof entry === 'function' ? entry(...Array(8).fill(ANYTHING)) : entry;
      rows.add(`\`${code}\`\t${severity}\t${causeOf(message.en)}`);
    }
  }
  return table(
    ['Code', 'Severity', 'Cause'],
    [...rows].sort().map((row) => row.split('\t')),
  );
}

function withTable(page, heading, text) {
  const place = new RegExp(`(^## ${heading}\\n(?:(?!\\||## ).*\\n)*)(?:\\|.*\\n)+`, 'm');
  if (!place.test(page)) throw new ScriptError(`docs/formats-problems.md has no table under "${heading}".`);
  return page.replace(place, (_, before) => `${before}${text}\n`);
}

async function main() {
  const page = fs.readFileSync(join(root, 'docs/formats-problems.md'), 'utf8');
  const { jsonSchemaWithKinds } = await load('kinds/json-schema.ts');
  const files = {
    'schemas/campaign.schema.json': JSON.stringify(jsonSchemaWithKinds(), null, 2),
    'docs/formats-problems.md': withTable(
      withTable(page, 'Limits', await limitsTable()),
      'Problem codes',
      await codesTable(),
    ),
  };
  for (const [name, text] of Object.entries(files)) {
    const filepath = join(root, name);
    const formatted = await prettier.format(text, { ...(await prettier.resolveConfig(filepath)), filepath });
    if (!process.argv.includes('--check')) fs.writeFileSync(filepath, formatted);
    else if (fs.readFileSync(filepath, 'utf8') !== formatted)
      throw new ScriptError(`${name} is out of date: run "npm run reference".`);
  }
}

await main().catch(exitWith);
