import { Feature } from '../platform/feature.js';
import { AdjudicationQueueController } from './adjudication-queue.controller.js';
import { DashboardController } from './dashboard/dashboard.controller.js';
import { Dashboard } from './dashboard/dashboard.service.js';
import { NeededDocumentsController } from './needed-documents/needed-documents.controller.js';
import { NeededDocuments } from './needed-documents/needed-documents.service.js';
import { askForDocuments } from './needed-documents/steps.js';
import { OverviewController } from './overview.controller.js';
import { Overview } from './overview.service.js';
import { SampleController } from './sample/sample.controller.js';
import { addScorerSteps } from './scorer-steps.js';

@Feature({
  controllers: [
    OverviewController,
    DashboardController,
    SampleController,
    AdjudicationQueueController,
    NeededDocumentsController,
  ],
  providers: [Overview, Dashboard, NeededDocuments],
})
export class OverviewModule {
  constructor(overview: Overview) {
    overview.listingSteps.listen(addScorerSteps);
    overview.listingSteps.listen(askForDocuments);
  }
}
