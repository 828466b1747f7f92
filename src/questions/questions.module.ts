import { Module } from '@nestjs/common';
import { QuestionsController } from './questions.controller.js';
import { Questions } from './questions.service.js';

@Module({ controllers: [QuestionsController], providers: [Questions], exports: [Questions] })
export class QuestionsModule {}
