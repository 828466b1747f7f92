import { Body, Delete, Get, Param, Post, UseGuards } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../../platform/http/returns.js';
import { ONLY_IF_JUDGED } from '../judging.guards.js';
import { PracticeSets } from './practice-set.service.js';
import * as dto from './practice.dto.js';
import { Practice } from './practice.service.js';

const ExampleId = (): ParameterDecorator => Param('example', { schema: z.uuid().toLowerCase() });

@TaskController('Practice', 'judging')
@UseGuards(ONLY_IF_JUDGED)
export class PracticeController {
  constructor(
    private readonly practice: Practice,
    private readonly sets: PracticeSets,
  ) {}

  @Get('practice')
  @Allow('judge')
  @Returns('The practice set, with feedback on the examples that I have labelled', dto.myPracticeSchema)
  mine(@Scope() scope: TaskScope): Promise<dto.MyPractice> {
    return this.practice.mine(scope);
  }

  @Post('practice/:example')
  @Allow('judge')
  @Returns('Label an example, and get its feedback. My first label is the one kept', dto.feedbackSchema)
  answer(
    @Scope() scope: TaskScope,
    @ExampleId() example: string,
    @Body({ schema: dto.attemptSchema }) { label }: dto.Attempt,
  ): Promise<dto.Feedback> {
    return this.practice.answer(scope, example, label);
  }

  @Get('examples')
  @Allow('organizer')
  @Returns("The practice set, with each judge's result", dto.practiceSetSchema)
  set(@Scope() scope: TaskScope): Promise<dto.PracticeSet> {
    return this.sets.of(scope);
  }

  @Get('examples/candidates/:question')
  @Allow('organizer')
  @Returns("A question's pool, to pick examples from", dto.candidatesSchema)
  candidates(@Scope() scope: TaskScope, @Param('question') question: string): Promise<dto.Candidates> {
    return this.sets.candidates(scope, question);
  }

  @Post('examples/picked')
  @Allow('organizer')
  @ReturnsNothing('Make an example of a pool item. Its label becomes the verdict')
  pick(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.pickedExampleSchema }) example: dto.PickedExample,
  ): Promise<void> {
    return this.sets.pick(scope, example);
  }

  @Delete('examples/:example')
  @Allow('organizer')
  @ReturnsNothing("Remove an example, with the judges' answers to it")
  remove(@Scope() scope: TaskScope, @ExampleId() example: string): Promise<void> {
    return this.sets.remove(scope, example);
  }
}
