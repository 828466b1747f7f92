import { Feature } from '../platform/feature.js';
import { AuditLog } from './audit-log.service.js';
import { OverviewController } from './overview.controller.js';
import { Overview } from './overview.service.js';

@Feature({ controllers: [OverviewController], providers: [Overview, AuditLog] })
export class OverviewModule {}
