import { Module } from '@nestjs/common';
import { ResultsModule } from '../results/results.module.js';
import { ExportsController, PublicExportsController } from './exports.controller.js';
import { ResultExports } from './result-exports.service.js';

@Module({
  imports: [ResultsModule],
  controllers: [ExportsController, PublicExportsController],
  providers: [ResultExports],
  exports: [ResultExports],
})
export class ExportsModule {}
