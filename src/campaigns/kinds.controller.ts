import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { KIND_IDS } from '../evaluation/rules.js';
import { columnsOf, FIELD_TYPES, fieldsOf } from '../kinds/fields.js';
import { kindOf, takesImages, type TaskKind } from '../kinds/index.js';
import { TARGET_MIX } from '../kinds/rules.js';
import { localizedSchema as words, questionTypeSchema } from '../kinds/schemas.js';
import { Returns } from '../platform/http/returns.js';
import { namedObject } from '../platform/http/schemas.js';
import { kindIdSchema, kindSettingsSchema } from './campaigns.dto.js';

const titled = z.object({ title: words, help: words.optional() });

const fieldSchema = namedObject('RuleField', {
  ...titled.shape,
  path: z.array(z.string()).describe('Where its value goes in an edit of the task.'),
  type: z.enum(FIELD_TYPES),
  section: titled.optional().describe('By default, that of the kind’s own settings.'),
  name: words.optional(),
  least: z.number().optional(),
  editor: z.string().optional().describe('For `records`: names the part of the form that edits them.'),
  choices: z.array(z.object({ value: z.string(), title: words, needsCorpus: words.optional() })).optional(),
});

export const columnSchema = namedObject('KindColumn', {
  name: z.string(),
  meaning: words,
  released: z.boolean().optional(),
  listsOptions: z.boolean().optional(),
  noAnswer: titled.extend({ value: z.string() }).optional(),
});

const kindSchema = namedObject('TaskKind', {
  id: kindIdSchema,
  title: words,
  summary: words,
  fields: z.array(fieldSchema).describe('Those of its rules form.'),
  presets: z.array(z.object({ id: z.string(), title: words, settings: kindSettingsSchema })).readonly(),
  countedTypes: z.array(questionTypeSchema).readonly().describe('The types that take an expected count.'),
  key: columnSchema.optional(),
  questionColumns: z.array(columnSchema).describe('Beyond the usual ones. Teams get those that are released.'),
  takesImages: z.boolean(),
  takesAnyFile: z.boolean().optional().describe('The organizer’s program reads its runs, and it needs no questions.'),
  voteColumns: z.array(z.string()).readonly().describe('Those of a table of judgments.'),
});

function describeKind(kind: TaskKind): z.infer<typeof kindSchema> {
  const columns = columnsOf(kind.question);
  return {
    ...kind,
    fields: [
      ...fieldsOf(kind.rules, ['rules']),
      ...fieldsOf(kind.settings, ['rules', 'settings']),
      ...(kind.questionTypes.length > 1 ? fieldsOf(TARGET_MIX, ['targetMix']) : []),
    ],
    key: columns.find(({ name }) => name === 'answers'),
    questionColumns: columns.filter(({ name }) => name !== 'answers'),
    takesImages: takesImages(kind),
    voteColumns: kind.itemType?.table.columns ?? [],
  };
}

@Controller('api/kinds')
@ApiTags('Campaigns')
export class KindsController {
  @Get()
  @Allow('signed-in')
  @Returns('The kinds of task, with their settings and their columns', z.array(kindSchema))
  list(): z.infer<typeof kindSchema>[] {
    return KIND_IDS.map(kindOf).map(describeKind);
  }
}
