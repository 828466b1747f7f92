import { Module } from '@nestjs/common';
import { ExportsModule } from '../../../exports/exports.module.js';
import { ResultsModule } from '../../../results/results.module.js';
import { RunsModule } from '../../../runs/runs.module.js';
import { FunnelController, TrecExportController } from './results.controller.js';

@Module({ imports: [ResultsModule, ExportsModule, RunsModule], controllers: [FunnelController, TrecExportController] })
export class QaResultsModule {}
