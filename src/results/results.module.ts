import { Module } from '@nestjs/common';
import { QuestionsModule } from '../questions/questions.module.js';
import { RunsModule } from '../runs/runs.module.js';
import { Publications } from './publications.service.js';
import { ResultsController } from './results.controller.js';
import { Results } from './results.service.js';
import { Scorer } from './scorer.service.js';

@Module({
  imports: [QuestionsModule, RunsModule],
  controllers: [ResultsController],
  providers: [Scorer, Publications, Results],
  exports: [Results, Scorer, Publications],
})
export class ResultsModule {}
