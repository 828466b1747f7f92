import { DEFAULT_KIND, KIND_IDS } from '../evaluation/rules.js';
import { campaignJsonSchema } from '../formats/campaign/json-schema.js';
import type { JsonSchema } from '../formats/campaign/schema.js';
import { type Field, fieldsOf } from './fields.js';
import { kindOf, type TaskKind } from './index.js';

const SCALAR = ['string', 'number', 'boolean', 'null'];

/** The reader takes every scalar as text, and a list as text with commas too. */
function valuesOf({ type, choices, entrySchema }: Field): JsonSchema {
  if (entrySchema) return { type: ['array', ...SCALAR], items: entrySchema };
  if (choices && type !== 'list') return { enum: [...choices.map(({ value }) => value), null] };
  if (type === 'count') return { type: ['integer', 'string', 'null'], minimum: 0, pattern: '^[0-9]+$' };
  return { type: type === 'list' ? ['array', ...SCALAR] : SCALAR };
}

function settingsRule({ id, settings, presets, takesAnyFile }: TaskKind): JsonSchema {
  const described = fieldsOf(settings).map((field) => {
    const words = { title: field.title.en, description: field.help?.en };
    return [field.key, { ...words, ...valuesOf(field) }] as const;
  });
  const preset = { enum: [...presets.map((one) => one.id), null] };
  const isOfKind =
    id === DEFAULT_KIND
      ? { properties: { kind: { enum: [id, null] } } }
      : { properties: { kind: { const: id } }, required: ['kind'] };
  const properties = { preset, ...Object.fromEntries(described) };
  return {
    if: isOfKind,
    then: {
      required: takesAnyFile ? [] : ['questions'],
      properties: { settings: { additionalProperties: false, properties } },
    },
  };
}

/** The JSON Schema of campaign.yaml, with each task's settings checked by its kind. */
export function jsonSchemaWithKinds(): JsonSchema {
  return campaignJsonSchema(KIND_IDS.map(kindOf).map(settingsRule));
}
