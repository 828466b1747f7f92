import { z } from 'zod';
import type { Language } from '../evaluation/language.js';
import { showProblem } from '../formats/problem.js';
import { instant, iso, problemSchema, shortText } from '../platform/http/schemas.js';
import { type Run, RUN_STANDINGS, RUN_STATUSES } from './run.entity.js';

export const submissionFieldsSchema = z.strictObject({
  name: shortText().optional().describe("By default the file's name. A run of the same name is replaced."),
  team: shortText().optional().describe('For an organizer who uploads for a team.'),
});
export type SubmissionFields = z.infer<typeof submissionFieldsSchema>;

export const runSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    team: z.string(),
    status: z.enum(RUN_STATUSES),
    standing: z.enum(RUN_STANDINGS),
    standingReason: z.string().nullable(),
    imported: z.boolean(),
    receivedAt: instant,
    file: z.object({ name: z.string(), size: z.number(), sha256: z.string() }),
    responses: z.number(),
    errors: z.number(),
    warnings: z.number(),
  })
  .meta({ id: 'Run' });
export type RunDto = z.infer<typeof runSchema>;

export const runReportSchema = runSchema.extend({ problems: z.array(problemSchema) }).meta({ id: 'RunReport' });
export type RunReport = z.infer<typeof runReportSchema>;

export function describeRun(run: Run): RunDto {
  const errors = run.problems.filter((problem) => problem.severity === 'error').length;
  return {
    id: run.id,
    name: run.name,
    team: run.team.name,
    status: run.status,
    standing: run.standing,
    standingReason: run.standingReason,
    imported: run.imported,
    receivedAt: iso(run.receivedAt),
    file: { name: run.file.name, size: run.file.size, sha256: run.file.sha256 },
    responses: run.responseCount,
    errors,
    warnings: run.problems.length - errors,
  };
}

export function reportOn(run: Run, language: Language): RunReport {
  return { ...describeRun(run), problems: run.problems.map((problem) => showProblem(problem, language)) };
}
