import { z } from 'zod';
import { localizedSchema, problemSchema } from '../../platform/http/schemas.js';
import { claimSchema, newLabel, receipt } from '../judging.dto.js';

// Nothing here may name a team or a run.

const part = z.object({ title: localizedSchema, body: z.string() });
const answers = z
  .array(z.strictObject({ field: z.string().max(400), choices: z.array(z.string().max(400)).max(500) }))
  .max(1000);

export const ballotSheetSchema = z
  .object({
    id: z.string(),
    question: z.object({ id: z.string(), text: z.string() }),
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
    mine: answers.nullable().describe('My vote.'),
    sequence: z.number().describe('My next vote on this ballot needs a higher one.'),
  })
  .meta({ id: 'BallotSheet' });
export type BallotSheet = z.infer<typeof ballotSheetSchema>;

export const nextBallotSchema = z
  .object({ state: claimSchema.shape.state, ballot: ballotSheetSchema.nullable() })
  .meta({ id: 'NextBallot' });
export type NextBallot = z.infer<typeof nextBallotSchema>;

export const myBallotsSchema = z
  .array(z.object({ id: z.string(), question: z.string(), text: z.string() }))
  .describe('Those on which I have voted, latest first.')
  .meta({ id: 'MyBallots' });
export type MyBallots = z.infer<typeof myBallotsSchema>;

export const newVoteSchema = newLabel
  .pick({ id: true, milliseconds: true, sequence: true })
  .extend({ answers })
  .meta({ id: 'NewVote' });
export type NewVote = z.infer<typeof newVoteSchema>;

export const savedVoteSchema = receipt.omit({ id: true }).meta({ id: 'SavedVote' });
export type SavedVote = z.infer<typeof savedVoteSchema>;

export const voteFileSchema = z
  .object({ votes: z.number().describe('Those that were new or different.'), problems: z.array(problemSchema) })
  .meta({ id: 'VoteFileReport' });
export type VoteFileReport = z.infer<typeof voteFileSchema>;
