import { Module } from '@nestjs/common';
import { BaselinesController } from './baseline.controller.js';
import { Baselines } from './baseline.service.js';
import { InconsistentVerdicts } from './inconsistencies.service.js';
import { AnswerJudgingController } from './judging.controller.js';
import { ListClasses } from './list-classes.service.js';
import { NilAppeals } from './nil-appeals.service.js';
import { OrganizerSteps } from './organizer-steps.service.js';
import { FunnelController, TrecExportController } from './results.controller.js';

@Module({
  controllers: [FunnelController, TrecExportController, AnswerJudgingController, BaselinesController],
  providers: [InconsistentVerdicts, ListClasses, NilAppeals, OrganizerSteps, Baselines],
})
export class QaModule {}
