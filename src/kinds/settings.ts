import type { Localized } from '../evaluation/language.js';
import type { Settings, TaskRules } from '../evaluation/rules.js';
import type { Finding } from '../formats/messages/catalog.js';
import { KIND_PROBLEMS } from './messages.js';

export const SETTING_TYPES = ['text', 'count', 'list', 'choice'] as const;

/** One setting of a kind. The rules form, campaign.yaml and `--set` all follow from it. */
export interface SettingSpec {
  key: string;
  type: (typeof SETTING_TYPES)[number];
  title: Localized;
  help: Localized;
  choices?: string[];
  /** Its value is a team's name, which anonymous results must not give. */
  namesTeam?: true;
  /** What a list must be, if it is not. */
  lacks?: (values: string[]) => Localized | null;
}

export interface Preset {
  id: string;
  title: Localized;
  settings: Settings;
}

interface Settable {
  settings: readonly SettingSpec[];
  presets: readonly Preset[];
  defaultRules(hasCorpus: boolean): TaskRules;
}

const MOST_ENTRIES = 500;
const LONGEST_ENTRY = 300;

function valueOf({ type, choices = [], lacks }: SettingSpec, given: Settings[string]): Settings[string] | Localized {
  const text = String(given).trim().normalize('NFC');
  if (type === 'count') {
    return /^\d{1,9}$/.test(text)
      ? Number(text)
      : { en: 'a whole number, from 0', fr: 'un nombre entier, à partir de 0' };
  }
  if (type === 'choice') {
    return choices.includes(text)
      ? text
      : { en: `one of: ${choices.join(', ')}`, fr: `l’une de ces valeurs : ${choices.join(', ')}` };
  }
  const entries = (Array.isArray(given) ? given : type === 'list' ? text.split(',') : [text])
    .map((one) => one.trim().normalize('NFC'))
    .filter(Boolean);
  if (
    entries.length > (type === 'list' ? MOST_ENTRIES : 1) ||
    entries.some((one) => one.length > LONGEST_ENTRY || /\p{Cc}/u.test(one))
  ) {
    const [en, fr] =
      type === 'list'
        ? [`at most ${MOST_ENTRIES} entries, each a`, `au plus ${MOST_ENTRIES} entrées, chacune une`]
        : ['a', 'une'];
    return {
      en: `${en} line of at most ${LONGEST_ENTRY} characters`,
      fr: `${fr} ligne d’au plus ${LONGEST_ENTRY} caractères`,
    };
  }
  return type === 'list' ? (lacks?.(entries) ?? entries) : (entries[0] ?? '');
}

/** The kind's defaults, then the preset if one is named, then what is given. */
export function checkSettings(
  kind: Settable,
  { preset: name, ...given }: Settings,
): { settings: Settings; faults: { key: string; finding: Finding }[] } {
  const faults: { key: string; finding: Finding }[] = [];
  const preset = kind.presets.find(({ id }) => id === name);
  if (name !== undefined && !preset) {
    faults.push({
      key: 'preset',
      finding: KIND_PROBLEMS['unknown-preset'](
        String(name),
        kind.presets.map(({ id }) => id),
      ),
    });
  }
  const settings: Settings = { ...kind.defaultRules(false).settings, ...preset?.settings };
  for (const [key, written] of Object.entries(given)) {
    const spec = kind.settings.find((one) => one.key === key);
    const value = spec && valueOf(spec, written);
    if (value === undefined)
      faults.push({
        key,
        finding: KIND_PROBLEMS['unknown-setting'](
          key,
          kind.settings.map((one) => one.key),
        ),
      });
    else if (typeof value === 'object' && !Array.isArray(value))
      faults.push({ key, finding: KIND_PROBLEMS['wrong-setting'](key, value) });
    else settings[key] = value;
  }
  // In the kind's own order, so that equal settings are written alike.
  const ordered = kind.settings.flatMap(({ key }) =>
    settings[key] === undefined ? [] : [[key, settings[key]] as const],
  );
  return { settings: Object.fromEntries(ordered), faults };
}

export function settingText({ settings }: TaskRules, key: string): string | null {
  return [settings?.[key] ?? []].flat().join(', ') || null;
}

export function listSetting({ settings }: TaskRules, key: string): string[] {
  const value = settings?.[key];
  return Array.isArray(value) ? value : [];
}

export function countSetting({ settings }: TaskRules, key: string): number | undefined {
  const value = settings?.[key];
  return typeof value === 'number' ? value : undefined;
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

export function distinctNames(entries: string[]): Localized | null {
  const names = namedEntries(entries, new Map()).map(({ value }) => value);
  if (new Set(names).size === names.length && !names.some((name) => name.includes('|'))) return null;
  return { en: 'names that all differ, without "|"', fr: 'des noms tous différents, sans « | »' };
}
