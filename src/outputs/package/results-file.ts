import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { SCORE_UNITS } from '../../evaluation/model.js';
import { STANDINGS } from '../../evaluation/ranking.js';
import { PACKAGE_PROBLEMS } from '../../formats/messages/package.js';
import type { Problem } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Folder } from '../../formats/source.js';

export const RESULTS_FILE = 'results.json';

const figure = z.number().nullable();
const series = { task: z.string(), unit: z.enum(SCORE_UNITS), measure: z.string() };

const resultsSchema = z.object({
  format: z.literal(1),
  runs: z.array(
    z.object({
      task: z.string(),
      team: z.string(),
      run: z.string(),
      standing: z.enum(STANDINGS),
      rank: figure,
      included: z.boolean(),
    }),
  ),
  scores: z.array(
    z.object({
      ...series,
      team: z.string(),
      run: z.string(),
      standing: z.enum(STANDINGS),
      subset: z.string(),
      value: figure,
      upper: figure,
      questions: z.number(),
      judged_share: figure,
      provisional: z.boolean(),
      external: z.boolean().optional(),
      interval: z.array(z.number()).nullish(),
      sampled: z.object({ estimate: z.number(), low: z.number(), high: z.number(), questions: z.number() }).optional(),
    }),
  ),
  /** Of the tasks whose scores are estimates. */
  samples: z
    .array(z.object({ task: z.string(), model: z.string().nullable(), questions: z.array(z.string()) }))
    .optional(),
  agreement: z.array(z.object({ ...series, unit: z.string(), value: figure, items: z.number() })),
  reusability: z.array(z.object({ ...series, mean_drop: z.number(), largest_drop: z.number(), tau: figure })),
  estimate_check: z.array(z.object({ ...series, mean_error: z.number(), largest_error: z.number(), tau: figure })),
});

/** The figures of every run, whether or not the package holds the run. */
export type PackageResults = z.infer<typeof resultsSchema>;

/** One record a line, which keeps the file small and easy to search. */
export function writePackageResults({ format, ...lists }: PackageResults): string {
  const parts = Object.entries(lists).map(
    ([name, records]) => `"${name}": [${records.map((record) => `\n${JSON.stringify(record)}`).join(',')}\n]`,
  );
  return `{"format": ${format},\n${parts.join(',\n')}}\n`;
}

/** A plain campaign folder has none. */
export async function readPackageResults(
  folder: Folder,
): Promise<{ results: PackageResults | null; problems: Problem[] }> {
  const source = await folder.file(RESULTS_FILE);
  const problems = new ProblemList(RESULTS_FILE);
  try {
    return { results: source && resultsSchema.parse(JSON.parse(await text(await source.open()))), problems: [] };
  } catch {
    problems.report(PACKAGE_PROBLEMS['unreadable-results']());
    return { results: null, problems: problems.sorted() };
  }
}

/** Ranks and tests made from the package then differ from the campaign's. */
export function absentRuns(results: PackageResults | null, taskId?: string): Problem[] {
  const absent = results?.runs.filter(({ task, included }) => !included && task === (taskId ?? task)) ?? [];
  const names = absent.map(({ task, run }) => (taskId ? run : `${run} (${task})`));
  return names.length === 0
    ? []
    : [{ ...PACKAGE_PROBLEMS['absent-runs'](names), file: RESULTS_FILE, line: null, column: null }];
}
