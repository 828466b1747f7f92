import { Module } from '@nestjs/common';
import { ResultsModule } from '../results/results.module.js';
import { ExportsController, PublicExportsController } from './exports.controller.js';

@Module({ imports: [ResultsModule], controllers: [ExportsController, PublicExportsController] })
export class ExportsModule {}
