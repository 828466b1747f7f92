import { Module } from '@nestjs/common';
import { ResultsModule } from '../results/results.module.js';
import { ExportsController, PublicExportsController } from './exports.controller.js';
import { ResultExports } from './results-report.js';

@Module({
  imports: [ResultsModule],
  controllers: [ExportsController, PublicExportsController],
  providers: [ResultExports],
})
export class ExportsModule {}
