import { Feature } from '../platform/feature.js';
import { OverviewController } from './overview.controller.js';
import { Overview } from './overview.service.js';

@Feature({ controllers: [OverviewController], providers: [Overview] })
export class OverviewModule {}
