import { Get } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { scoreUnitSchema, unitSchema } from '../../kinds/schemas.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Difficulties } from '../../evaluation/analysis/difficulty.js';
import { coveringMeasures } from '../../outputs/workbook/series.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Returns } from '../../platform/http/returns.js';
import { namedObject } from '../../platform/http/schemas.js';
import { Scores } from '../../scores/scores.service.js';
import { LiveTask } from '../live-task.js';
import { Results } from '../results.service.js';
import { Statistics } from './statistics.service.js';

const series = { unit: unitSchema, measure: z.string(), tau: z.number().nullable().describe("Kendall's tau-b.") };
const runs = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodArray<z.ZodObject<Shape & { id: z.ZodString }>> =>
  z.array(z.object({ ...shape, id: z.string() }));

const diagnosticsSchema = namedObject('Diagnostics', {
  questions: z.array(
    z.object({
      question: z.string(),
      text: z.string(),
      unit: scoreUnitSchema,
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

async function questionDiagnostics(live: LiveTask): Promise<Diagnostics['questions']> {
  const { ranking, layout } = live;
  const detail = await live.detail();
  const measures = coveringMeasures({ ...ranking, layout });
  const byUnit = ranking.units.map((unit) => new Difficulties(unit, measures, ranking.measures));
  for (const { id } of ranking.runs.filter(({ standing }) => standing === 'official')) {
    const byQuestion = await detail.byQuestion(id);
    for (const difficulties of byUnit) difficulties.addRun(byQuestion);
  }
  const texts = new Map(detail.questions.map(({ question }) => [question.id, question.text]));
  return byUnit
    .flatMap((difficulties) => difficulties.result())
    .map((one) => ({ ...one, text: texts.get(one.question) ?? '' }));
}

@TaskController('Results')
export class DiagnosticsController {
  constructor(
    private readonly scores: Scores,
    private readonly statistics: Statistics,
    private readonly results: Results,
  ) {}

  @Get('diagnostics')
  @Allow('organizer')
  @Returns('What the live figures of the official runs say of the questions and the judgments', diagnosticsSchema)
  @InBackground()
  async diagnostics(@Scope() scope: TaskScope): Promise<Diagnostics> {
    const { id } = scope.task;
    const { stability, ...rest } = await this.statistics.current('diagnostics', id);
    const questions = await this.scores.read([id], async (manager) =>
      questionDiagnostics(await LiveTask.load(manager, scope)),
    );
    const nameOf = await this.results.judgeNamer(scope.campaign, true);
    return {
      questions,
      stability: stability.map((one) => ({ ...one, judges: one.judges.map((id) => nameOf(id) ?? '') })),
      ...rest,
    };
  }
}
