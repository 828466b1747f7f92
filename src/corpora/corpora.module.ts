import { Module } from '@nestjs/common';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { CorporaController } from './corpora.controller.js';
import { Corpora } from './corpora.service.js';
import { TaskCorpusController } from './task-corpus.controller.js';
import { TaskCorpus } from './task-corpus.service.js';

@Module({
  imports: [CampaignsModule],
  controllers: [CorporaController, TaskCorpusController],
  providers: [Corpora, TaskCorpus],
  exports: [Corpora],
})
export class CorporaModule {}
