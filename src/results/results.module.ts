import { Module } from '@nestjs/common';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { JudgingModule } from '../judging/judging.module.js';
import { QuestionsModule } from '../questions/questions.module.js';
import { RunsModule } from '../runs/runs.module.js';
import { AppealCases } from './appeals/appeal-cases.service.js';
import { AppealsController } from './appeals/appeals.controller.js';
import { Appeals } from './appeals/appeals.service.js';
import { Publications } from './publications.service.js';
import { PublicResultsController, ResultsController } from './results.controller.js';
import { Results } from './results.service.js';
import { RuleChanges } from './rule-changes.service.js';
import { Scorer } from './scorer.service.js';

@Module({
  imports: [CampaignsModule, QuestionsModule, RunsModule, JudgingModule],
  controllers: [ResultsController, PublicResultsController, AppealsController],
  providers: [Scorer, RuleChanges, Publications, Results, Appeals, AppealCases],
  exports: [Results, Scorer],
})
export class ResultsModule {}
