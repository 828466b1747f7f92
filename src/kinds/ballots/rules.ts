import { z } from 'zod';
import type { Localized } from '../../evaluation/language.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import type { NativeRecord } from '../../formats/native.js';
import type { Read } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import type { PlanInput } from '../item-type.js';
import type { Judged, TableContext } from '../judgment-table.js';
import { localizedSchema } from '../schemas.js';
import type { BallotAnswer, BallotItem, BallotJudgment, Vote } from './ballot.js';

const part = z.object({ title: localizedSchema, body: z.string() });

/** What a judge reads, and answers. It names no run. The facts are shown above the texts. */
export const formSchema = z.object({
  facts: z.array(part),
  texts: z.array(part).describe('In the order that was drawn for this ballot.'),
  fields: z.array(
    z.object({
      key: z.string(),
      title: localizedSchema,
      multiple: z.boolean().describe('It takes any number of choices, in place of exactly one.'),
      options: z.array(z.object({ value: z.string(), title: localizedSchema })),
    }),
  ),
});
export type BallotForm = z.infer<typeof formSchema>;
export type FormField = BallotForm['fields'][number];

/** By id. */
export type CitedDocuments = ReadonlyMap<string, { title: string | null; text: string }>;

export interface BallotRules {
  /** Those of a table of votes. The last two are the judge and the choice. */
  columns: readonly string[];
  /** Whether judges must agree on a verdict. Otherwise their votes are averaged. */
  isDisputable: boolean;
  /** Whether the task's settings ask judges for anything. By default they do. */
  isAsked?(rules: TaskRules): boolean;
  /** Every field that a form can have, in its order, with all the options that it can offer. */
  fields(rules: TaskRules): FormField[];
  /** The keys of those that take any number of choices. Judges need not agree on these. */
  multipleFields?: readonly string[];
  /** The ballots to fill in. They include those that judges have `begun`. */
  plan(input: PlanInput, begun: readonly BallotItem[]): BallotItem[];
  /** The ids to look up in the corpus for a form. Some may name no document. */
  cited?(question: Question, responses: readonly (RunResponse | undefined)[]): string[];
  /** `responses` follow the ballot's runs. */
  form(
    setup: TaskSetup,
    question: Question,
    responses: readonly (RunResponse | undefined)[],
    documents: CitedDocuments,
  ): BallotForm;
  /** A vote, as it concerns the run at that place of its ballot. */
  describe(vote: Pick<Vote, 'answers'>, place: number, setup: TaskSetup): Localized;
  read(source: Source, context: TableContext): Read<Judged<BallotJudgment>>;
  /** The rows of one vote, less its author. Without answers, they are rows to fill in. */
  write(ballot: BallotItem, answers: BallotAnswer[] | null, setup: TaskSetup): NativeRecord[];
}
