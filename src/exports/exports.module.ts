import { Module } from '@nestjs/common';
import { ResultsModule } from '../results/results.module.js';
import { ExportsController } from './exports.controller.js';

@Module({ imports: [ResultsModule], controllers: [ExportsController] })
export class ExportsModule {}
