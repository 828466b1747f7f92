import { Feature } from '../platform/feature.js';
import { AnalysisController, PublicAnalysisController } from './analysis/analysis.controller.js';
import { DiagnosticsController } from './analysis/diagnostics.controller.js';
import { Statistics } from './analysis/statistics.service.js';
import { AppealCases } from './appeals/appeal-cases.service.js';
import { AppealsController } from './appeals/appeals.controller.js';
import { Appeals } from './appeals/appeals.service.js';
import { LaterRunsController } from './later-runs.controller.js';
import { BoardBuilder } from './leaderboard/board-builder.service.js';
import { BoardExposure } from './leaderboard/board-exposure.service.js';
import { LeaderboardController, PublicLeaderboardController } from './leaderboard/leaderboard.controller.js';
import { Leaderboards } from './leaderboard/leaderboards.service.js';
import { ReportCardsController } from './models/report-cards.controller.js';
import { ReportCards } from './models/report-cards.service.js';
import { Publications } from './publications.service.js';
import { Reopenings } from './reopenings.service.js';
import { PublicResultsController, ResultsController } from './results.controller.js';
import { Results } from './results.service.js';
import { RuleChanges } from './rule-changes.service.js';

@Feature({
  controllers: [
    ResultsController,
    PublicResultsController,
    AnalysisController,
    PublicAnalysisController,
    DiagnosticsController,
    ReportCardsController,
    LaterRunsController,
    AppealsController,
    LeaderboardController,
    PublicLeaderboardController,
  ],
  providers: [
    Statistics,
    ReportCards,
    RuleChanges,
    Reopenings,
    Publications,
    Results,
    Appeals,
    AppealCases,
    BoardBuilder,
    BoardExposure,
    Leaderboards,
  ],
})
export class ResultsModule {}
