import { Module } from '@nestjs/common';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { CorporaController } from './corpora.controller.js';
import { Corpora } from './corpora.service.js';
import { LicencesController } from './licences.controller.js';
import { Licences } from './licences.service.js';
import { TaskCorpusController } from './task-corpus.controller.js';
import { TaskCorpus } from './task-corpus.service.js';

@Module({
  imports: [CampaignsModule],
  controllers: [LicencesController, CorporaController, TaskCorpusController],
  providers: [Licences, Corpora, TaskCorpus],
  exports: [Corpora],
})
export class CorporaModule {}
