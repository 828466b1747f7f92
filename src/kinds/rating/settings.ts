import { z } from 'zod';
import { both, type Localized } from '../../evaluation/language.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { expecting } from '../../formats/campaign/expectation.js';
import { plainId } from '../../formats/table/row.js';
import { isRecord, parseDecimal } from '../../formats/values.js';
import { recordsSetting, settingsOf } from '../settings.js';
import {
  criteriaText,
  type Criterion,
  DEFAULT_CRITERION,
  DEFAULT_TOLERANCE,
  EXPECTED,
  faultsOf,
  MOST_CRITERIA,
  MOST_OPTIONS,
  optionsFrom,
  withOptionsInOrder,
} from './criteria.js';

const RANGE = /^(-?\d{1,4}) ?\.\. ?(-?\d{1,4})$/;

const taking = ({ en, fr }: Localized): { error: string } => expecting(en, fr);

/** campaign.yaml gives every value as text, and the API as JSON. What is empty is absent. */
function asText(given: unknown): unknown {
  if (typeof given === 'number') return String(given);
  return typeof given === 'string' ? plainId(given) || undefined : (given ?? undefined);
}

function asNumber(given: unknown): unknown {
  const text = asText(given);
  // Adding 0 turns -0 into 0.
  return typeof text === 'string' ? (parseDecimal(text) ?? NaN) + 0 : text;
}

/** `1..5`, a list of numbers or of records, or each number with its name. */
function asOptions(given: unknown): unknown {
  if (given === undefined || given === null) return DEFAULT_CRITERION.options;
  if (isRecord(given)) return Object.entries(given).map(([number, name]) => ({ number, name }));
  if (Array.isArray(given)) return given.map((one: unknown) => (isRecord(one) ? one : { number: one }));
  const [, lowest, highest] = RANGE.exec(String(asText(given))) ?? [];
  return lowest === undefined ? given : optionsFrom(Number(lowest), Number(highest));
}

/** A text is a name, or a name and a range, as in `accuracy:0..3`. */
function asCriterion(given: unknown): unknown {
  if (typeof given !== 'string') return given;
  const [name, ...options] = given.split(':');
  return options.length > 0 ? { name, options: options.join(':') } : { name };
}

function record<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape).join(', ');
  return z.strictObject(shape, expecting(`keys among: ${keys}`, `des clés parmi : ${keys}`));
}

const OPTION = record({
  number: z.preprocess(asNumber, z.number(taking(EXPECTED.number))),
  name: z.preprocess(asText, z.string(taking(EXPECTED.optionName)).optional()).optional(),
});

const CRITERION = record({
  name: z.preprocess(asText, z.string(taking(EXPECTED.name))),
  question: z.preprocess(asText, z.string(taking(EXPECTED.question)).optional()).optional(),
  options: z.preprocess(asOptions, z.array(OPTION, taking(EXPECTED.options))).default(DEFAULT_CRITERION.options),
  tolerance: z
    .preprocess((given) => asNumber(given) ?? DEFAULT_TOLERANCE, z.number(taking(EXPECTED.tolerance)))
    .default(DEFAULT_TOLERANCE),
});

/** In the form in which it is stored, so that the same criteria always compare equal. */
function tidied({ name, question, options, tolerance }: Criterion): Criterion {
  const named = options.map((option) => ({ number: option.number, ...(option.name && { name: option.name }) }));
  return withOptionsInOrder({ name, ...(question && { question }), options: named, tolerance });
}

const CRITERIA = z
  .array(z.preprocess(asCriterion, CRITERION), taking(EXPECTED.criteria))
  .transform((criteria, context) => {
    for (const { path, expected } of faultsOf(criteria)) {
      context.addIssue({ code: 'custom', path, message: taking(expected).error });
    }
    return criteria.map(tidied);
  });

const TEXT = { type: ['string', 'number', 'boolean', 'null'] };
const NUMBER = { type: ['number', 'string'] };

const ENTRY_FOR_EDITORS = {
  type: ['object', 'string'],
  additionalProperties: false,
  required: ['name'],
  properties: {
    name: { ...TEXT, description: 'Its name in the results, and in a table of judgments.' },
    question: { ...TEXT, description: 'What judges read. Default: its name.' },
    options: {
      description: 'Such as 1..5, the default, or { 0: no, 1: yes }. A higher number is better.',
      type: ['string', 'object', 'array', 'null'],
      pattern: RANGE.source,
      additionalProperties: TEXT,
      minItems: 2,
      maxItems: MOST_OPTIONS,
      items: {
        type: ['object', ...NUMBER.type],
        additionalProperties: false,
        required: ['number'],
        properties: { number: NUMBER, name: TEXT },
      },
    },
    tolerance: {
      description: `Judges who are more steps apart than this are in dispute. Default: ${DEFAULT_TOLERANCE}.`,
      type: ['integer', 'string', 'null'],
      minimum: 0,
      maximum: MOST_OPTIONS - 1,
    },
  },
};

export const SETTINGS = z.object({
  criteria: recordsSetting(CRITERIA, {
    title: both('Criteria', 'Critères'),
    help: both(
      `Judges rate each answer on each criterion. There can be ${MOST_CRITERIA}, with ${MOST_OPTIONS} options each.`,
      `Les juges notent chaque réponse sur chaque critère. Il peut y en avoir ${MOST_CRITERIA}, de ${MOST_OPTIONS} options chacun.`,
    ),
    editor: 'criteria',
    entrySchema: ENTRY_FOR_EDITORS,
    textOf: criteriaText,
  }).default([DEFAULT_CRITERION]),
});

export const criteriaIn = (rules: TaskRules): Criterion[] => settingsOf(SETTINGS, rules).criteria;
