// Reads the texts that set a system.
import { z } from 'zod';
import { both, type Localized } from '../evaluation/language.js';
import { quoteEn, quoteFr } from '../formats/messages/catalog.js';
import { RETRIEVAL_SETTINGS, type RetrievalSettings } from './retrieval/retriever.js';
import { type System, SystemRefusal } from './system.js';

const RUNNER_SETTINGS = z.object({
  ...RETRIEVAL_SETTINGS.shape,
  images: z.stringbool().default(true),
  /** Tokens added to each call's allowance, for a model that thinks before it replies. */
  thinking: z.coerce.number().int().min(0).max(100_000).default(0),
});

export interface ChosenSettings {
  own: unknown;
  runner: RetrievalSettings & { images: boolean; thinking: number };
}

/** All that can be set: the system's own settings, and those of the runner that apply to it. */
export function settingsOf(system: System, hasImages: boolean): z.ZodObject {
  const { images, thinking } = RUNNER_SETTINGS.shape;
  return z.object({
    ...system.settings.shape,
    ...(system.reads === 'passages' && RETRIEVAL_SETTINGS.shape),
    ...(hasImages && { images }),
    ...(system.plan && { thinking }),
  });
}

function adviceOn(issue: z.core.$ZodIssue): Localized {
  if (issue.code === 'too_small') return both(`Give at least ${issue.minimum}.`, `Donnez au moins ${issue.minimum}.`);
  if (issue.code === 'too_big') return both(`Give at most ${issue.maximum}.`, `Donnez au plus ${issue.maximum}.`);
  if (issue.code === 'invalid_type' && issue.expected === 'int')
    return both('Give a whole number.', 'Donnez un entier.');
  if (issue.code !== 'invalid_value') return both('Give a number.', 'Donnez un nombre.');
  const values = issue.values.includes('on') ? 'on, off' : issue.values.join(', ');
  return both(`Give one of: ${values}.`, `Valeurs possibles : ${values}.`);
}

function parsed<Settings>(schema: z.ZodType<Settings>, given: Readonly<Record<string, string>>): Settings {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const name = String(issue.path[0]);
  throw new SystemRefusal({
    en: `The setting ${name} cannot be ${quoteEn(given[name] ?? '')}. ${adviceOn(issue).en}`,
    fr: `Le réglage ${name} ne peut pas valoir ${quoteFr(given[name] ?? '')}. ${adviceOn(issue).fr}`,
  });
}

export function readSettings(
  system: System,
  given: Readonly<Record<string, string>>,
  hasImages: boolean,
): ChosenSettings {
  const names = Object.keys(settingsOf(system, hasImages).shape);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new SystemRefusal({
      en: `This system has no setting ${quoteEn(unknown)}. It has: ${names.join(', ') || 'none'}.`,
      fr: `Ce système n’a pas de réglage ${quoteFr(unknown)}. Ses réglages : ${names.join(', ') || 'aucun'}.`,
    });
  }
  return { own: parsed(system.settings, given), runner: parsed(RUNNER_SETTINGS, given) };
}
