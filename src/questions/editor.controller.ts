import { Body, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import type { Language, Localized } from '../evaluation/language.js';
import { Lang } from '../platform/http/language.js';
import { Returns } from '../platform/http/returns.js';
import {
  type EditOutcome,
  editOutcomeSchema,
  type NewQuestion,
  newQuestionSchema,
  type QuestionDeletion,
  questionDeletionSchema,
  type QuestionEdit,
  questionEditSchema,
  type TypeCount,
  typeCountSchema,
} from './editor.dto.js';
import { QuestionEditor } from './editor.service.js';

function outcome(consequences: Localized[], language: Language): EditOutcome {
  return { consequences: consequences.map((consequence) => consequence[language]) };
}

@TaskController('Questions')
export class QuestionEditorController {
  constructor(private readonly editor: QuestionEditor) {}

  @Get('question-counts')
  @Allow('organizer')
  @Returns('How many questions of each type count, against the target mix', z.array(typeCountSchema))
  counts(@Scope() { task }: TaskScope): Promise<TypeCount[]> {
    return this.editor.countByType(task);
  }

  @Post('questions')
  @Allow('organizer')
  @Returns('Add a question', editOutcomeSchema, 201)
  async add(
    @Scope() scope: TaskScope,
    @Body({ schema: newQuestionSchema }) question: NewQuestion,
    @Lang() language: Language,
  ): Promise<EditOutcome> {
    return outcome(await this.editor.add(scope, question), language);
  }

  @Patch('questions/:question')
  @Allow('organizer')
  @Returns('Change the given fields of a question, withdraw it or restore it', editOutcomeSchema)
  async edit(
    @Scope() scope: TaskScope,
    @Param('question') id: string,
    @Body({ schema: questionEditSchema }) edit: QuestionEdit,
    @Lang() language: Language,
  ): Promise<EditOutcome> {
    return outcome(await this.editor.edit(scope, id, edit), language);
  }

  @Delete('questions/:question')
  @Allow('organizer')
  @Returns('Delete a question, while the task has no run', editOutcomeSchema)
  async remove(
    @Scope() scope: TaskScope,
    @Param('question') id: string,
    @Query({ schema: questionDeletionSchema }) { confirm }: QuestionDeletion,
    @Lang() language: Language,
  ): Promise<EditOutcome> {
    return outcome(await this.editor.remove(scope, id, confirm === 'true'), language);
  }
}
