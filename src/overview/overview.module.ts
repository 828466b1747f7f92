import { Module } from '@nestjs/common';
import { JudgingModule } from '../judging/judging.module.js';
import { AuditLog } from './audit-log.service.js';
import { OverviewController } from './overview.controller.js';
import { Overview } from './overview.service.js';

@Module({
  imports: [JudgingModule],
  controllers: [OverviewController],
  providers: [Overview, AuditLog],
  exports: [Overview],
})
export class OverviewModule {}
