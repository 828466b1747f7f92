import { Readable } from 'node:stream';
import { Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { organizes, Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import type { Question } from '../evaluation/model.js';
import { sendDownload } from '../platform/http/download.js';
import { Returns, ReturnsFile } from '../platform/http/returns.js';
import { Refusal } from '../platform/refusal.js';
import { questionSchema, type ReleasedQuestion, releasedQuestionSchema } from './questions.dto.js';
import { Questions } from './questions.service.js';

@TaskController('Questions')
export class QuestionsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
  ) {}

  @Get('questions')
  @Allow('organizer')
  @Returns('All the questions, with their known answers', z.array(questionSchema))
  all(@Scope() { task }: TaskScope): Promise<Question[]> {
    return this.questions.of(this.dataSource.manager, task);
  }

  @Get('released-questions')
  @Allow('organizer', 'participant')
  @Returns('The questions as teams get them, once they are released', z.array(releasedQuestionSchema))
  async released(@Scope() scope: TaskScope): Promise<ReleasedQuestion[]> {
    if (!organizes(scope) && !scope.timeline.questionsReleased) {
      throw new Refusal(403, 'embargo', {
        en: 'The questions are not released yet.',
        fr: 'Les questions ne sont pas encore diffusées.',
      });
    }
    const questions = await this.questions.of(this.dataSource.manager, scope.task);
    return questions.filter((question) => question.withdrawn === null);
  }

  @Get('released-questions/file')
  @Allow('organizer', 'participant')
  @ReturnsFile('The released questions as JSON Lines')
  async download(@Scope() scope: TaskScope, @Res() response: Response): Promise<void> {
    const lines = (await this.released(scope)).map(
      ({ id, text, type, expectedCount }) =>
        `${JSON.stringify({ id, text, type, expected_count: expectedCount ?? undefined })}\n`,
    );
    await sendDownload(response, `${scope.task.slug}-questions.jsonl`, Readable.from(lines));
  }
}
