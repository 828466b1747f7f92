import { Get, UseGuards } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { groupBy } from '../evaluation/collections.js';
import { type Disputes, disputesSchema } from '../judging/adjudication/adjudication.dto.js';
import { countsWith } from '../judging/counts/counts.store.js';
import { keyOf, type QueueKey } from '../judging/counts/keys.js';
import { ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED } from '../judging/judging.guards.js';
import { withQuestions } from '../judging/question-views.js';
import { InBackground } from '../platform/background/in-background.js';
import { Returns } from '../platform/http/returns.js';
import { Scores } from '../scores/scores.service.js';

/** The lists that an adjudicator starts from. They are here because they wait for the stored counts. */
@TaskController('Adjudication', 'adjudication')
@UseGuards(ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED)
export class AdjudicationQueueController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
  ) {}

  @Get()
  @Allow('adjudicator')
  @Returns('The questions with disagreements, open or settled', disputesSchema)
  @InBackground()
  async disputes(@Scope() scope: TaskScope): Promise<Disputes> {
    return (await this.questionsOf(scope)).filter(({ disputed, adjudicated }) => disputed + adjudicated > 0);
  }

  @Get('questions')
  @Allow('adjudicator')
  @Returns('Every question with an item that its judges have finished', disputesSchema)
  @InBackground()
  judgedQuestions(@Scope() scope: TaskScope): Promise<Disputes> {
    return this.questionsOf(scope);
  }

  private async questionsOf({ task }: TaskScope): Promise<Disputes> {
    await this.scores.update(task.id);
    const { manager } = this.dataSource;
    const keys = (['shown', 'disputed', 'adjudicated'] as const).map(keyOf);
    const byQuestion = groupBy(await countsWith(manager, task.id, 'queue', keys), ({ question }) => question);
    const figures = [...byQuestion].map(([id, counts]) => {
      const of = (sort: QueueKey): number => counts.find(({ key }) => key === keyOf(sort))?.count ?? 0;
      return { id, items: of('shown'), disputed: of('disputed'), adjudicated: of('adjudicated') };
    });
    return withQuestions(manager, task, figures);
  }
}
