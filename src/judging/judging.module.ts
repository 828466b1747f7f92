import { Module } from '@nestjs/common';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { CorporaModule } from '../corpora/corpora.module.js';
import { QuestionsModule } from '../questions/questions.module.js';
import { RunsModule } from '../runs/runs.module.js';
import { AdjudicationController } from './adjudication.controller.js';
import { Adjudication } from './adjudication.service.js';
import { Assignments } from './assignments.service.js';
import { JudgeDesk } from './judge-desk.service.js';
import { JudgeMembership } from './judge-membership.service.js';
import { Judges } from './judges.service.js';
import { JudgingController } from './judging.controller.js';
import { JudgmentImport } from './judgment-import.service.js';
import { JudgmentProtection } from './judgment-protection.service.js';
import { Labels } from './labels.service.js';
import { Pool } from './pool.service.js';
import { JudgingProgress } from './progress.service.js';
import { Sheets } from './sheets.service.js';
import { SupervisionController } from './supervision.controller.js';
import { Supervision } from './supervision.service.js';

@Module({
  imports: [CampaignsModule, CorporaModule, QuestionsModule, RunsModule],
  controllers: [JudgingController, SupervisionController, AdjudicationController],
  providers: [
    Pool,
    Judges,
    JudgeMembership,
    Assignments,
    Labels,
    Sheets,
    Supervision,
    JudgeDesk,
    Adjudication,
    JudgingProgress,
    JudgmentImport,
    JudgmentProtection,
  ],
  exports: [JudgingProgress, Labels, Sheets, Judges, JudgmentImport],
})
export class JudgingModule {}
