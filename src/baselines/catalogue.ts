// The systems that an organizer may choose, and their settings. Load it with `import()`, as the systems are.
import { z } from 'zod';
import type { Task } from '../campaigns/task.entity.js';
import { chooseSystem, fits, SYSTEMS } from '../kinds/baselines.js';
import { kindOf, takesImages } from '../kinds/index.js';
import { settingsOf } from '../systems/settings.js';
import type { System } from '../systems/system.js';
import type { OfferedSystem } from './systems.dto.js';
import { NEEDS_NO_MODEL } from './wording.js';

type Value = string | number | boolean | undefined;

const textOf = (value: Value = ''): string => (typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value));

const schemaFor = ({ kind }: Task, system: System): z.ZodObject => settingsOf(system, takesImages(kindOf(kind)));

function describeSetting([name, schema]: [string, z.ZodType]): OfferedSystem['settings'][number] {
  const usual = schema.parse(undefined) as Value;
  const inner = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
  const named = inner instanceof z.ZodEnum ? inner.options.map(String) : null;
  return { name, default: textOf(usual), choices: typeof usual === 'boolean' ? ['on', 'off'] : named };
}

/** Those that use a model, and have in this task what they read. */
export function systemsFor(task: Task): OfferedSystem[] {
  return Object.entries(SYSTEMS)
    .filter(([, system]) => system.plan !== undefined && fits(system, kindOf(task.kind).id))
    .filter(([, { reads }]) => reads === 'nothing' || task.corpusId !== null)
    .map(([name, system]) => {
      const settings = Object.entries<z.ZodType>(schemaFor(task, system).shape).map(describeSetting);
      return { name, summary: system.summary, settings };
    });
}

/**
 * Refuses a system or a setting that does not fit. Gives the settings that differ from the defaults, each in one
 * spelling, so that two equal choices are seen to be equal.
 */
export function changedSettings(task: Task, name: string, given: Record<string, string>): Record<string, string> {
  const { system } = chooseSystem({ system: name, kind: kindOf(task.kind).id, settings: given });
  if (!system.plan) throw NEEDS_NO_MODEL;
  const schema = schemaFor(task, system);
  const usual = schema.parse({});
  const changed = Object.entries(schema.parse(given)).filter(([setting, value]) => value !== usual[setting]);
  return Object.fromEntries(changed.map(([setting, value]) => [setting, textOf(value as Value)]));
}
