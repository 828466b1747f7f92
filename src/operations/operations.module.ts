import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { JobListController } from './job-list.controller.js';
import { Metrics } from './metrics.service.js';
import { OperatorController } from './operator.controller.js';

@Module({ controllers: [HealthController, JobListController, OperatorController], providers: [Metrics] })
export class OperationsModule {}
