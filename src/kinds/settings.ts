import { z } from 'zod';
import type { Localized } from '../evaluation/language.js';
import type { Settings, TaskRules } from '../evaluation/rules.js';
import { expectationOf, expecting } from '../formats/campaign/expectation.js';
import type { Finding } from '../formats/messages/catalog.js';
import { excessIn } from '../formats/json.js';
import { isRecord } from '../formats/values.js';
import { described, type FieldMeta } from './fields.js';
import { KIND_PROBLEMS } from './messages.js';

export interface Preset {
  id: string;
  title: Localized;
  settings: Settings;
}

type Words = Pick<FieldMeta, 'title' | 'help' | 'namesTeam' | 'choices'>;

const MOST_ENTRIES = 500;
const LONGEST_ENTRY = 300;

const isLine = (text: string): boolean => text.length <= LONGEST_ENTRY && !/\p{Cc}/u.test(text);
const tidy = (text: string): string => text.trim().normalize('NFC');

/** campaign.yaml and `--set` give every value as text, and the API as JSON. */
function asText(given: unknown): unknown {
  const values = [given].flat();
  return given === undefined || values.length > 1 || values.some(isRecord) ? given : tidy(values.join());
}

function asEntries(given: unknown): unknown {
  if (given === undefined) return given;
  const entries = Array.isArray(given) ? given : String(asText(given)).split(',');
  return entries.map((entry: unknown) => (typeof entry === 'string' ? tidy(entry) : entry)).filter(Boolean);
}

function asRecords(given: unknown): unknown {
  if (typeof given !== 'string' || !given.trimStart().startsWith('[')) return asEntries(given);
  try {
    return excessIn(given) ? given : JSON.parse(given);
  } catch {
    return given;
  }
}

export function textSetting(words: Words): z.ZodType<string> {
  const expected = expecting(
    `a line of at most ${LONGEST_ENTRY} characters`,
    `une ligne d’au plus ${LONGEST_ENTRY} caractères`,
  );
  return described(z.preprocess(asText, z.string(expected).refine(isLine, expected)), { ...words, type: 'text' });
}

export function countSetting(words: Words): z.ZodType<number> {
  const expected = expecting('a whole number, from 0', 'un nombre entier, à partir de 0');
  const count = z
    .string(expected)
    .regex(/^\d{1,9}$/, expected)
    .transform(Number);
  return described(z.preprocess(asText, count), { ...words, type: 'count', least: 0 });
}

export function choiceSetting<const Choice extends string>(values: readonly Choice[], words: Words): z.ZodType<Choice> {
  const expected = expecting(`one of: ${values.join(', ')}`, `l’une de ces valeurs : ${values.join(', ')}`);
  const choices = values.map((value) => ({ value, title: { en: value, fr: value } }));
  return described(z.preprocess(asText, z.enum(values, expected)), { choices, ...words, type: 'choice' });
}

/** As text, its entries are separated by commas. */
export function listSetting(words: Words): z.ZodType<string[]> {
  const expected = expecting(
    `at most ${MOST_ENTRIES} entries, each a line of at most ${LONGEST_ENTRY} characters`,
    `au plus ${MOST_ENTRIES} entrées, chacune une ligne d’au plus ${LONGEST_ENTRY} caractères`,
  );
  const fits = (entries: string[]): boolean => entries.length <= MOST_ENTRIES && entries.every(isLine);
  return described(z.preprocess(asEntries, z.array(z.string(expected)).refine(fits, expected)), {
    ...words,
    type: 'list',
  });
}

/** A list for `namedEntries`. */
export function namesSetting(words: Words): z.ZodType<string[]> {
  const areDistinct = (entries: string[]): boolean => {
    const names = namedEntries(entries, new Map()).map(({ value }) => value);
    return new Set(names).size === names.length && !names.some((name) => name.includes('|'));
  };
  const expected = expecting('names that all differ, without "|"', 'des noms tous différents, sans « | »');
  return listSetting(words).refine(areDistinct, expected);
}

/** As text, it is a JSON array, or entries separated by commas. Each check of `records` must say what it is `expecting`. */
export function recordsSetting<Entry extends object>(
  records: z.ZodType<Entry[]>,
  words: Words & Required<Pick<FieldMeta, 'editor' | 'entrySchema'>> & { textOf(records: readonly Entry[]): string },
): z.ZodType<Entry[]> {
  return described(z.preprocess(asRecords, records), { ...words, type: 'records' });
}

export interface SettingFault {
  key: string;
  /** From that key to the value that is wrong. */
  path: PropertyKey[];
  finding: Finding;
}

/** Such as `criteria.2.name`, for the second criterion. */
const placeOf = (path: readonly PropertyKey[]): string =>
  path.map((step) => (typeof step === 'number' ? step + 1 : String(step))).join('.');

/** The kind's defaults, then the preset if one is named, then what is given. With a fault, the defaults alone. */
export function checkSettings(
  { settings: schema, presets }: { settings: z.ZodObject; presets: readonly Preset[] },
  { preset: name, ...given }: Settings,
): { settings: Settings; faults: SettingFault[] } {
  const faults = new Map<string, Omit<SettingFault, 'key'>>();
  const preset = presets.find(({ id }) => id === name);
  const presetIds = presets.map(({ id }) => id);
  if (name !== undefined && !preset) {
    faults.set('preset', { path: ['preset'], finding: KIND_PROBLEMS['unknown-preset'](String(name), presetIds) });
  }
  const keys = Object.keys(schema.shape);
  for (const key of Object.keys(given)) {
    if (!keys.includes(key)) faults.set(key, { path: [key], finding: KIND_PROBLEMS['unknown-setting'](key, keys) });
  }
  // zod gives the keys in the schema's order, so equal settings are written alike.
  const { data = schema.parse({}), error } = schema.safeParse({ ...preset?.settings, ...given });
  for (const issue of error?.issues ?? []) {
    const place = placeOf(issue.path);
    const finding = KIND_PROBLEMS['wrong-setting'](place, expectationOf(issue));
    if (!faults.has(place)) faults.set(place, { path: issue.path, finding });
  }
  return {
    settings: data as Settings,
    faults: [...faults.values()].map((fault) => ({ key: String(fault.path[0]), ...fault })),
  };
}

/** A kind whose default rules have no settings stores none. */
export function withSettings(rules: TaskRules, settings: Settings): TaskRules {
  return rules.settings ? { ...rules, settings } : rules;
}

/** A task's settings, with the types of its kind's schema. They were checked when they were set. */
export function settingsOf<Schema extends z.ZodObject>(_schema: Schema, { settings }: TaskRules): z.output<Schema> {
  return (settings ?? {}) as z.output<Schema>;
}

export interface NamedEntry {
  value: string;
  title: Localized;
}

/** An entry is a name that the kind has words for, any other name, or "name: what judges read". */
export function namedEntries(entries: readonly string[], known: ReadonlyMap<string, Localized>): NamedEntry[] {
  return entries.map((entry) => {
    const [, value = entry, words] = /^(.+?)\s*:\s*(.+)$/.exec(entry) ?? [];
    return { value, title: words ? { en: words, fr: words } : (known.get(value) ?? { en: value, fr: value }) };
  });
}
