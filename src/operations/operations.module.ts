import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { Metrics } from './metrics.service.js';
import { OperatorController } from './operator.controller.js';

@Module({ controllers: [HealthController, OperatorController], providers: [Metrics] })
export class OperationsModule {}
