import { Body, Delete, Get, Param, Post, UseGuards } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../../platform/http/returns.js';
import { ONLY_IF_JUDGED } from '../judging.guards.js';
import { PracticeSets } from './practice-set.service.js';
import {
  type Attempt,
  attemptSchema,
  type Candidates,
  candidatesSchema,
  type Feedback,
  feedbackSchema,
  type MyPractice,
  myPracticeSchema,
  type PickedExample,
  pickedExampleSchema,
  type PracticeSet,
  practiceSetSchema,
  type WrittenExample,
  writtenExampleSchema,
} from './practice.dto.js';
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
  @Returns('The practice set, with feedback on the examples that I have labelled', myPracticeSchema)
  mine(@Scope() scope: TaskScope): Promise<MyPractice> {
    return this.practice.mine(scope);
  }

  @Post('practice/:example')
  @Allow('judge')
  @Returns('Label an example, and get its feedback. My first label is the one kept', feedbackSchema)
  answer(
    @Scope() scope: TaskScope,
    @ExampleId() example: string,
    @Body({ schema: attemptSchema }) { label }: Attempt,
  ): Promise<Feedback> {
    return this.practice.answer(scope, example, label);
  }

  @Get('examples')
  @Allow('organizer')
  @Returns("The practice set, with each judge's result", practiceSetSchema)
  set(@Scope() scope: TaskScope): Promise<PracticeSet> {
    return this.sets.of(scope);
  }

  @Get('examples/candidates/:question')
  @Allow('organizer')
  @Returns("A question's pool, to pick examples from", candidatesSchema)
  candidates(@Scope() scope: TaskScope, @Param('question') question: string): Promise<Candidates> {
    return this.sets.candidates(scope, question);
  }

  @Post('examples/written')
  @Allow('organizer')
  @ReturnsNothing('Write an example')
  write(@Scope() scope: TaskScope, @Body({ schema: writtenExampleSchema }) example: WrittenExample): Promise<void> {
    return this.sets.write(scope, example);
  }

  @Post('examples/picked')
  @Allow('organizer')
  @ReturnsNothing('Make an example of a pool item. Its label becomes the verdict')
  pick(@Scope() scope: TaskScope, @Body({ schema: pickedExampleSchema }) example: PickedExample): Promise<void> {
    return this.sets.pick(scope, example);
  }

  @Delete('examples/:example')
  @Allow('organizer')
  @ReturnsNothing("Remove an example, with the judges' answers to it")
  remove(@Scope() scope: TaskScope, @ExampleId() example: string): Promise<void> {
    return this.sets.remove(scope, example);
  }
}
