import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { ESLint } from 'eslint';

const UI = resolve('judging-ui/src');
const namespaces = readdirSync(UI, { recursive: true, encoding: 'utf8' }).filter((folder) =>
  existsSync(`${UI}/${folder}/locales`),
);

function flatten(texts: object, prefix = ''): [string, string][] {
  return Object.entries(texts).flatMap(([key, text]) =>
    typeof text === 'string' ? [[prefix + key, text]] : flatten(text, `${prefix}${key}.`),
  );
}

function placeholders(key: string, text: string) {
  const names = [...text.matchAll(/\{\{\s*(\w+)/g)].map(([, name]) => name);
  // A singular may spell its number out.
  return [...new Set(names)]
    .filter((name) => !(name === 'count' && /_(one|zero)$/.test(key)))
    .sort()
    .join();
}

function faultsOf(en: object, fr: object) {
  const english = new Map(flatten(en));
  const french = new Map(flatten(fr));
  return [...new Set([...english.keys(), ...french.keys()])].flatMap((key) => {
    const texts = [english.get(key), french.get(key)];
    if (texts.some((text) => !text?.trim())) return [`${key}: missing`];
    return placeholders(key, texts[0]) === placeholders(key, texts[1]) ? [] : [`${key}: placeholders`];
  });
}

describe('the locales', () => {
  test.each(namespaces)('%s says everything in both languages', async (namespace) => {
    const { en } = await import(`${UI}/${namespace}/locales/en.ts`);
    const { fr } = await import(`${UI}/${namespace}/locales/fr.ts`);
    expect(flatten(en).length).toBeGreaterThan(0);
    expect(faultsOf(en, fr)).toEqual([]);
  });

  test('each folder is declared under its own name, which no other has', () => {
    const list = readFileSync(`${UI}/base/i18n/translations.ts`, 'utf8');
    const names = namespaces.map((folder) => basename(folder));
    expect(names.filter((name, place) => names.indexOf(name) !== place)).toEqual([]);
    const undeclared = namespaces.filter((folder) => {
      const name = basename(folder);
      const isListed = new RegExp(` ${name}: typeof import\\('.*/${name}/locales/en'`).test(list);
      return !isListed && !readFileSync(`${UI}/${folder}/locales/en.ts`, 'utf8').includes(` ${name}: typeof en;`);
    });
    expect(undeclared).toEqual([]);
  });

  test('a missing key, an empty text and a lost placeholder are found', () => {
    expect(faultsOf({ a: { b: 'B' }, c: 'C', d: '{{name}}' }, { a: {}, c: ' ', d: '{{nom}}', e: 'E' })).toEqual([
      'a.b: missing',
      'c: missing',
      'd: placeholders',
      'e: missing',
    ]);
  });
});

describe('words outside the locales', () => {
  const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId === 'palmares/translated-text' });

  test.each([
    ['<p>Hello</p>', 1],
    ['<>{ok ? "Yes" : null}</>', 1],
    ['<a title="Home" aria-label={`Go to ${page}`} />', 2],
    ['<Field label="Name" placeholder={"Équipe"} />', 2],
    ['<p className="wide" title={t("home")}>{t("hello")} · 3 Palmares <Code>npm start</Code></p>', 0],
  ])('%s has %i', async (jsx, count) => {
    const [{ messages }] = await eslint.lintText(`export const x = ${jsx};`, { filePath: `${UI}/shared/Sample.tsx` });
    expect(messages.map(({ ruleId }) => ruleId)).toEqual(Array(count).fill('palmares/translated-text'));
  });
});
