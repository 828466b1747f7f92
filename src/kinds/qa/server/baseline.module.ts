import { Module } from '@nestjs/common';
import { CampaignsModule } from '../../../campaigns/campaigns.module.js';
import { CorporaModule } from '../../../corpora/corpora.module.js';
import { QuestionsModule } from '../../../questions/questions.module.js';
import { RunsModule } from '../../../runs/runs.module.js';
import { BaselinesController } from './baseline.controller.js';
import { Baselines } from './baseline.service.js';

@Module({
  imports: [CampaignsModule, CorporaModule, QuestionsModule, RunsModule],
  controllers: [BaselinesController],
  providers: [Baselines],
})
export class BaselinesModule {}
