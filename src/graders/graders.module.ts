import { Feature } from '../platform/feature.js';
import { GradingJobs } from './grading-jobs.service.js';
import { GradingsController } from './gradings.controller.js';
import { Gradings } from './gradings.service.js';
import { OwnGrader } from './own-grader.service.js';

@Feature({ controllers: [GradingsController], providers: [Gradings, GradingJobs, OwnGrader] })
export class GradersModule {}
