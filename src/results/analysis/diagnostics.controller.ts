import { Get } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { unitSchema } from '../../kinds/schemas.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { difficultyOf } from '../../evaluation/analysis/difficulty.js';
import { layoutOf } from '../../kinds/index.js';
import { coveringMeasures } from '../../outputs/workbook/series.js';
import { Returns } from '../../platform/http/returns.js';
import { namedObject } from '../../platform/http/schemas.js';
import { Results } from '../results.service.js';
import { Scorer } from '../scorer.service.js';
import type { ScoredTask } from '../task-results.js';
import { Statistics } from './statistics.service.js';

const series = { unit: unitSchema, measure: z.string(), tau: z.number().nullable().describe("Kendall's tau-b.") };
const runs = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodArray<z.ZodObject<Shape & { id: z.ZodString }>> =>
  z.array(z.object({ ...shape, id: z.string() }));

const diagnosticsSchema = namedObject('Diagnostics', {
  questions: z.array(
    z.object({
      question: z.string(),
      text: z.string(),
      unit: unitSchema,
      difficulty: z.number(),
      lowest: z.number().describe('Below `difficulty` while judgments are missing.'),
      discrimination: z.number().nullable(),
      unanswered: z.boolean().describe('No run earns anything on it.'),
    }),
  ),
  stability: z.array(
    z.object({
      ...series,
      judges: z.array(z.string()),
      questions: z.number(),
      runs: runs({ scores: z.array(z.number()).describe("Under each judge's own labels.") }),
    }),
  ),
  reusability: z.array(
    z.object({
      ...series,
      runs: runs({ official: z.number(), leftOut: z.number() }),
      meanDrop: z.number(),
      largestDrop: z.number(),
    }),
  ),
  estimate: z.array(
    z.object({
      ...series,
      runs: runs({ official: z.number(), estimate: z.number() }),
      meanError: z.number(),
      largestError: z.number(),
    }),
  ),
});
type Diagnostics = z.infer<typeof diagnosticsSchema>;

function questionDiagnostics({ ranking, runs: contents, questions }: ScoredTask): Diagnostics['questions'] {
  const official = ranking.runs.flatMap(({ id, standing }) => (standing === 'official' && contents.get(id)) || []);
  const measures = coveringMeasures({ ...ranking, layout: layoutOf(ranking) });
  const texts = new Map(questions.map(({ question }) => [question.id, question.text]));
  return ranking.units
    .flatMap((unit) => difficultyOf(official, unit, measures))
    .map((one) => ({ ...one, text: texts.get(one.question) ?? '' }));
}

@TaskController('Results')
export class DiagnosticsController {
  constructor(
    private readonly scorer: Scorer,
    private readonly statistics: Statistics,
    private readonly results: Results,
  ) {}

  @Get('diagnostics')
  @Allow('organizer')
  @Returns('What the live figures of the official runs say of the questions and the judgments', diagnosticsSchema)
  async diagnostics(@Scope() scope: TaskScope): Promise<Diagnostics> {
    const scored = await this.scorer.score(scope);
    const { stability, ...rest } = await this.statistics.diagnose(scored);
    const nameOf = await this.results.judgeNamer(scope.campaign, true);
    return {
      questions: questionDiagnostics(scored),
      stability: stability.map((one) => ({ ...one, judges: one.judges.map((id) => nameOf(id) ?? '') })),
      ...rest,
    };
  }
}
