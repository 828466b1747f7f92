import { Module } from '@nestjs/common';
import { TrecExport } from '../../../exports/trec-export.service.js';
import { AppealHooks } from '../../../judging/appeal-hooks.js';
import { Labels } from '../../../judging/labels.service.js';
import { Overview } from '../../../overview/overview.service.js';
import { BaselinesController } from './baseline.controller.js';
import { Baselines } from './baseline.service.js';
import { AnswerJudgingController } from './judging.controller.js';
import { placeListItems, showClasses } from './list-classes.js';
import { NilAppeals } from './nil-appeals.service.js';
import { addQaSteps } from './organizer-steps.js';
import { FunnelController } from './results.controller.js';
import { trecFilesOf } from './trec-files.js';

@Module({
  controllers: [FunnelController, AnswerJudgingController, BaselinesController],
  providers: [NilAppeals, Baselines],
})
export class QaModule {
  constructor(labels: Labels, appeals: AppealHooks, overview: Overview, trec: TrecExport) {
    labels.deciding.listen(placeListItems);
    appeals.opening.listen(showClasses);
    overview.listingSteps.listen(addQaSteps);
    trec.register('qa', { givesKey: false, filesOf: trecFilesOf });
  }
}
