import { z } from 'zod';
import type { Localized } from '../evaluation/language.js';

export const FIELD_TYPES = ['text', 'count', 'list', 'choice', 'choices', 'records'] as const;

export interface Section {
  title: Localized;
  help?: Localized;
}

/** What a form needs to show one value. It is the zod metadata of that value's schema. */
export interface FieldMeta extends Section {
  type: (typeof FIELD_TYPES)[number];
  section?: Section;
  /** Its name away from the form, where the title alone would not do. */
  name?: Localized;
  /** The smallest count. */
  least?: number;
  /** A list takes other entries too. `needsCorpus` says why a choice is offered only to a task that has a corpus. */
  choices?: { value: string; title: Localized; needsCorpus?: Localized }[];
  /** Its value is a team's name, which anonymous results must not give. */
  namesTeam?: true;
  /** The name of its records' editor, in the UI's `kinds/forms.ts`. */
  editor?: string;
  /** The JSON Schema of one of its records, as campaign.yaml may give it. */
  entrySchema?: Record<string, unknown>;
  /** Its records in one line, for a log. */
  textOf?(records: readonly object[]): string;
}

export interface Field extends FieldMeta {
  /** Its own key, after those of the objects that hold it. */
  path: string[];
  key: string;
}

/** The zod metadata of a column of a table. */
export interface ColumnMeta {
  meaning: Localized;
  /** Teams get it with the question. */
  released?: true;
  /** It lists lettered options, which `optionsIn` reads. Teams get them as a JSON array. */
  listsOptions?: true;
  /** The value that says that a question has no answer, with the words of its checkbox. */
  noAnswer?: Section & { value: string };
}

export type Column = ColumnMeta & { name: string };

const FIELDS = z.registry<FieldMeta>();
const COLUMNS = z.registry<ColumnMeta>();

/** The schema that `optional` and `default` wrap. */
function innermost(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? innermost(schema.unwrap()) : schema;
}

export function described<Schema extends z.ZodType>(schema: Schema, meta: FieldMeta): Schema {
  FIELDS.add(schema, meta);
  return schema;
}

/** The described values of an object and of the objects inside it, in their order. */
export function fieldsOf({ shape }: z.ZodObject, within: string[] = []): Field[] {
  return Object.entries<z.core.$ZodType>(shape).flatMap(([key, wrapped]) => {
    const schema = innermost(wrapped);
    const path = [...within, key];
    if (schema instanceof z.ZodObject) return fieldsOf(schema, path);
    const meta = FIELDS.get(schema);
    return meta ? { ...meta, path, key } : [];
  });
}

/** A field's value in one line. Null when it is not set. */
export function fieldText({ textOf }: FieldMeta, value: unknown): string | null {
  const entries = [value ?? []].flat();
  return (textOf ? textOf(entries) : entries.join(', ')) || null;
}

/** A column whose cells the schema checks. */
export function cells<Schema extends z.ZodType>(schema: Schema, meta: ColumnMeta): Schema {
  COLUMNS.add(innermost(schema), meta);
  return schema;
}

/** A column that takes any text, or none. */
export function freeText(en: string, fr: string, meta?: Omit<ColumnMeta, 'meaning'>): z.ZodOptional<z.ZodString> {
  return cells(z.string().optional(), { meaning: { en, fr }, ...meta });
}

export function columnsOf({ shape }: z.ZodObject): Column[] {
  return Object.entries<z.core.$ZodType>(shape).flatMap(([name, schema]) => {
    const meta = COLUMNS.get(innermost(schema));
    return meta ? { ...meta, name } : [];
  });
}
