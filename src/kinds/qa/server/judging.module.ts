import { Module } from '@nestjs/common';
import { CampaignsModule } from '../../../campaigns/campaigns.module.js';
import { JudgingModule } from '../../../judging/judging.module.js';
import { OverviewModule } from '../../../overview/overview.module.js';
import { QuestionsModule } from '../../../questions/questions.module.js';
import { InconsistentVerdicts } from './inconsistencies.service.js';
import { AnswerJudgingController } from './judging.controller.js';
import { ListClasses } from './list-classes.service.js';
import { NilAppeals } from './nil-appeals.service.js';
import { OrganizerSteps } from './organizer-steps.service.js';

/** What question answering adds to the judging pipeline. */
@Module({
  imports: [CampaignsModule, QuestionsModule, JudgingModule, OverviewModule],
  controllers: [AnswerJudgingController],
  providers: [InconsistentVerdicts, ListClasses, NilAppeals, OrganizerSteps],
})
export class AnswerJudgingModule {}
