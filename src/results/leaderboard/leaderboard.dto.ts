import { z } from 'zod';
import { RUN_STANDINGS } from '../../evaluation/ranking.js';
import { LEADERBOARD } from '../../kinds/rules.js';
import { localizedSchema, scoreUnitSchema } from '../../kinds/schemas.js';
import { instant, namedObject, sentTime } from '../../platform/http/schemas.js';
import { waitFields } from '../../scores/scores.dto.js';

export const boardQuerySchema = waitFields.extend({ language: z.string().optional() });
export type BoardQuery = z.infer<typeof boardQuerySchema>;

const columnSchema = namedObject('LeaderboardColumn', {
  unit: scoreUnitSchema,
  measure: z.string(),
  title: localizedSchema,
  definition: localizedSchema,
  lowerIsBetter: z.boolean(),
  questions: z.number().describe('The public questions that it covers.'),
});
export type BoardColumn = z.infer<typeof columnSchema>;

const columns = z.array(columnSchema).describe('The first one ranks the runs.');
const figures = z.array(z.number().nullable());
const scores = {
  values: figures.describe('One for each column.'),
  uppers: figures.optional().describe('Where verdicts are missing: the best that each value could become.'),
};
export type BoardScores = z.infer<z.ZodObject<typeof scores>>;

const rowSchema = namedObject('LeaderboardRow', {
  rank: z.number().nullable().describe('Null for a baseline.'),
  team: z.string(),
  run: z.string(),
  baseline: z.boolean(),
  receivedAt: instant,
  runs: z.number().describe('How many runs its team has on the board.'),
  ...scores,
  interval: z.array(z.number()).length(2).nullable().describe('The 95% interval of the first value.'),
});
export type BoardRow = z.infer<typeof rowSchema>;

const updating = z.boolean().describe('The figures lack recent changes. Only ever true with `wait=false`.');

const grader = z
  .string()
  .optional()
  .describe('The figures come from this model’s labels, and from no person’s. They are not the official scores.');

export const boardSchema = namedObject('Leaderboard', {
  campaignTitle: z.string(),
  title: z.string(),
  rules: LEADERBOARD,
  grader,
  open: z.boolean().describe('Until it opens, only organizers get its rows.'),
  updating,
  hasPrivateQuestions: z.boolean().describe('They count in the published results, and not here.'),
  columns,
  rows: z.array(rowSchema).describe('One for each team and for each baseline, best first.'),
  history: z
    .array(z.object({ team: z.string(), points: z.array(z.object({ at: instant, value: z.number() })) }))
    .describe('For the leading teams: each run that stood for them, or with `show: chosen` each of their runs.'),
});
export type Board = z.infer<typeof boardSchema>;

export const ownBoardSchema = namedObject('OwnLeaderboardRuns', {
  left: z
    .object({
      perDay: z.number(),
      total: z.number(),
      today: z.number(),
      inTotal: z.number(),
      nextDay: sentTime,
    })
    .nullable()
    .describe('The uploads that the team has left. Null when it cannot upload, or no limit holds.'),
  mayChoose: z.boolean().describe('The team can still choose its official runs.'),
  updating,
  grader,
  columns,
  runs: z
    .array(
      z.object({
        id: z.string(),
        name: z.string(),
        receivedAt: sentTime,
        standing: z.enum(RUN_STANDINGS),
        chosen: z.boolean(),
        ...scores,
      }),
    )
    .describe('Newest first. A value is null until it is known.'),
});
export type OwnBoard = z.input<typeof ownBoardSchema>;
