import { Feature } from '../platform/feature.js';
import { BaselineRuns } from './baseline-runs.service.js';
import { SystemJobs } from './system-jobs.service.js';
import { SystemsController } from './systems.controller.js';
import { Systems } from './systems.service.js';
import { TaskSources } from './task-sources.service.js';

@Feature({ controllers: [SystemsController], providers: [BaselineRuns, TaskSources, SystemJobs, Systems] })
export class BaselinesModule {}
