import { Feature } from '../platform/feature.js';
import { AdjudicationController } from './adjudication/adjudication.controller.js';
import { Adjudication } from './adjudication/adjudication.service.js';
import { VerdictChecks } from './adjudication/verdict-checks.service.js';
import { AppealHooks } from './appeal-hooks.js';
import { Assignments } from './assignments.service.js';
import { Confusion } from './dashboard/confusion.service.js';
import { JudgingProgress } from './dashboard/progress.service.js';
import { Tallies } from './dashboard/tallies.service.js';
import { JudgeWork } from './judge-work.service.js';
import { JudgeMembership } from './judge-membership.service.js';
import { Judges } from './judges.service.js';
import { JudgingController } from './judging.controller.js';
import { JudgmentFiles } from './judgment-files.service.js';
import { JudgmentImport } from './judgment-import.service.js';
import { JudgmentProtection } from './judgment-protection.service.js';
import { Labels } from './labels.service.js';
import { LateLabels } from './late-labels.service.js';
import { WorkbookJudges } from './offline/offline-judges.service.js';
import { OfflineController } from './offline/offline.controller.js';
import { WorkbookExport } from './offline/workbook-export.service.js';
import { WorkbookImport } from './offline/workbook-import.service.js';
import { PoolPlan } from './pool-plan.service.js';
import { Pool } from './pool.service.js';
import { PracticeSets } from './practice/practice-set.service.js';
import { PracticeController } from './practice/practice.controller.js';
import { Practice } from './practice/practice.service.js';
import { QuestionViews } from './question-views.service.js';
import { SupervisionController } from './supervision.controller.js';
import { Supervision } from './supervision.service.js';

@Feature({
  controllers: [
    JudgingController,
    SupervisionController,
    AdjudicationController,
    PracticeController,
    OfflineController,
  ],
  providers: [
    Pool,
    Judges,
    JudgeMembership,
    Assignments,
    Labels,
    LateLabels,
    QuestionViews,
    Supervision,
    JudgeWork,
    Adjudication,
    AppealHooks,
    VerdictChecks,
    Practice,
    PracticeSets,
    JudgingProgress,
    Confusion,
    Tallies,
    JudgmentImport,
    JudgmentProtection,
    WorkbookJudges,
    WorkbookExport,
    WorkbookImport,
    PoolPlan,
    JudgmentFiles,
  ],
})
export class JudgingModule {}
