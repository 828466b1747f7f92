import { z } from 'zod';
import { ROLES } from '../accounts/access.js';
import { LANGUAGES } from '../evaluation/language.js';
import { JUDGINGS, KIND_IDS, type TaskRules } from '../evaluation/rules.js';
import { judgingOf, kindOf } from '../kinds/index.js';
import { questionTypeSchema, scaleSchema } from '../kinds/schemas.js';
import { instant, iso, namedObject } from '../platform/http/schemas.js';
import { type CampaignScope, mayAdjudicate, type TaskScope } from './scope.js';
import { hasDocuments } from './task.entity.js';
import { PHASES } from './timeline.js';
import { fieldsOf } from '../kinds/fields.js';
import { RULES } from '../kinds/rules.js';

export const roleSchema = z.enum(ROLES).meta({ id: 'Role' });
export const kindIdSchema = z.enum(KIND_IDS).meta({ id: 'KindId' });
export const judgingSchema = z
  .enum(JUDGINGS)
  .meta({ id: 'Judging', description: 'What judges do: label answers, fill in ballots, or nothing.' });
const settingRecord: z.ZodType<object> = z.record(z.string(), z.unknown()).describe('Its kind says what it holds.');
export const kindSettingsSchema = z
  .record(z.string(), z.union([z.string(), z.number(), z.array(z.union([z.string(), settingRecord]))]))
  .meta({ id: 'KindSettings' });

const rulesSchema = namedObject('Rules', { ...RULES.shape, settings: kindSettingsSchema.optional() });

export const taskSchema = namedObject('Task', {
  id: z.string(),
  title: z.string(),
  description: z.string().describe('Markdown.'),
  kind: z.string(),
  questionTypes: z.array(questionTypeSchema).readonly(),
  judging: judgingSchema,
  itemType: z
    .object({
      form: z.string().describe('The screen on which its items are judged.'),
      disputable: z.boolean().describe('False where votes are averaged: there is no adjudication or appeal.'),
      scales: z.array(scaleSchema),
    })
    .nullable()
    .describe('Null when nobody judges this task.'),
  guidelines: z.string().describe('Markdown.'),
  rules: rulesSchema,
  hasCorpus: z.boolean().describe('The server hosts a corpus, which can be downloaded and searched.'),
  externalCorpus: z.string().nullable().describe('The name or the address of a corpus that teams get elsewhere.'),
  hasDocuments: z.boolean().describe('Responses cite documents, of a hosted corpus or of an external one.'),
  judgingDepth: z.number().nullable().describe('The last rank that is judged, lists excepted. Null: all.'),
  judgingEnded: z.boolean(),
  laterRuns: z.object({ open: z.boolean(), judged: z.boolean() }).describe('Runs that come after the final results.'),
  rehearsal: z.boolean().describe('On development questions: it counts for nothing.'),
  roles: z.array(roleSchema).describe("The caller's roles in this task."),
  mayAdjudicate: z.boolean().describe('The caller is an adjudicator, and a specialist if the task asks for any.'),
  timeline: z.object({
    phase: z.enum(PHASES),
    corpusAt: instant.nullable(),
    questionsAt: instant.nullable(),
    deadline: instant.nullable(),
    corpusReleased: z.boolean(),
    questionsReleased: z.boolean(),
    extension: z
      .object({ reason: z.string(), forAll: z.boolean() })
      .nullable()
      .describe("Why the deadline is later than scheduled. A team sees no other team's extension."),
    suspension: z
      .object({ reason: z.string(), since: instant, until: instant.nullable() })
      .nullable()
      .describe('While it lasts, teams upload nothing and nothing more is released.'),
  }),
});
export type TaskDto = z.infer<typeof taskSchema>;

export const campaignSchema = namedObject('Campaign', {
  id: z.string(),
  title: z.string(),
  description: z.string().describe('Markdown.'),
  language: z.enum(LANGUAGES),
  timezone: z.string(),
  archived: z.boolean().describe('It can be read, but not changed.'),
  hasHomePage: z.boolean().describe('Its home page is public.'),
  roles: z.array(roleSchema),
  team: z.string().nullable(),
  now: instant.describe("The server's clock, which decides every deadline."),
  tasks: z.array(taskSchema),
});
export type CampaignDto = z.infer<typeof campaignSchema>;

/** Results may be anonymous, and judges must not know whose texts they read. */
function withoutTeamNames({ kind, rules }: TaskScope['task']): TaskRules {
  const hidden = fieldsOf(kindOf(kind).settings).flatMap(({ key, namesTeam }) => (namesTeam ? key : []));
  return {
    ...rules,
    settings:
      rules.settings && Object.fromEntries(Object.entries(rules.settings).filter(([key]) => !hidden.includes(key))),
  };
}

function describeItemType({ task: { kind, rules } }: TaskScope): TaskDto['itemType'] {
  const { itemType } = kindOf(kind);
  if (!itemType?.isAsked(rules)) return null;
  const form = itemType.formId ?? itemType.form.id;
  return { form, disputable: itemType.isDisputable, scales: itemType.scales(rules) };
}

export function describeTask(scope: TaskScope): TaskDto {
  const { task, roles, timeline } = scope;
  return {
    id: task.slug,
    title: task.title,
    description: task.description,
    kind: task.kind,
    questionTypes: kindOf(task.kind).questionTypes,
    judging: judgingOf(task),
    itemType: describeItemType(scope),
    guidelines: task.guidelines,
    rules: roles.includes('organizer') ? task.rules : withoutTeamNames(task),
    hasCorpus: task.corpusId !== null,
    externalCorpus: task.externalCorpus,
    hasDocuments: hasDocuments(task),
    rehearsal: task.rehearsal,
    judgingDepth: task.judgingDepth,
    judgingEnded: task.judgingEnded,
    laterRuns: { open: task.takesLaterRuns, judged: task.judgesLaterRuns },
    roles,
    mayAdjudicate: mayAdjudicate(scope),
    timeline: {
      ...timeline,
      corpusAt: iso(timeline.corpusAt),
      questionsAt: iso(timeline.questionsAt),
      deadline: iso(timeline.deadline),
    },
  };
}

export function describeCampaign({ campaign, roles, team, now, tasks }: CampaignScope): CampaignDto {
  const { slug, title, description, language, timezone, archived } = campaign;
  return {
    id: slug,
    title,
    description,
    language,
    timezone,
    archived,
    hasHomePage: campaign.home.public ?? false,
    roles,
    team: team?.name ?? null,
    now: iso(now),
    tasks: tasks.map(describeTask),
  };
}
