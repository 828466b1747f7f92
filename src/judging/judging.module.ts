import { Members } from '../campaigns/people/members.service.js';
import { Tasks } from '../campaigns/tasks.service.js';
import { Feature } from '../platform/feature.js';
import { Questions } from '../questions/questions.service.js';
import { Runs } from '../runs/runs.service.js';
import { AdjudicationController } from './adjudication/adjudication.controller.js';
import { AppealHooks } from './appeal-hooks.js';
import { Assignments } from './assignments.service.js';
import { endLeasesOfMember, followSpecialistMark, tasksSeen } from './assignments.store.js';
import { forgetExternalCorpus } from './documents/document-changes.js';
import { DocumentUploadController } from './documents/document-upload.controller.js';
import { DocumentUpload } from './documents/document-upload.service.js';
import { JudgeWork } from './judge-work.service.js';
import { Judges } from './judges.service.js';
import { JudgingController } from './judging.controller.js';
import { clearUnjudgedItems, keepJudgedCorpus } from './judgment-protection.js';
import { Labels } from './labels.service.js';
import { LabelModelsController } from './models/models.controller.js';
import { WorkbookJudges } from './offline/offline-judges.service.js';
import { OfflineController } from './offline/offline.controller.js';
import { WorkbookExport } from './offline/workbook-export.service.js';
import { WorkbookImport } from './offline/workbook-import.service.js';
import { renewPlan } from './pool-plan.js';
import { followKeys, followRules } from './pool-rules.js';
import { followRuns } from './pool.store.js';
import { PracticeSets } from './practice/practice-set.service.js';
import { PracticeController } from './practice/practice.controller.js';
import { Practice } from './practice/practice.service.js';
import { SecondLookController } from './second/second-look.controller.js';
import { SupervisionController } from './supervision.controller.js';

@Feature({
  controllers: [
    JudgingController,
    SupervisionController,
    AdjudicationController,
    SecondLookController,
    PracticeController,
    OfflineController,
    DocumentUploadController,
    LabelModelsController,
  ],
  providers: [
    Judges,
    Assignments,
    Labels,
    JudgeWork,
    AppealHooks,
    Practice,
    PracticeSets,
    WorkbookJudges,
    WorkbookExport,
    WorkbookImport,
    DocumentUpload,
  ],
})
export class JudgingModule {
  /** What the judging does when runs, settings, questions or roles change. Labels always stand. */
  constructor(runs: Runs, tasks: Tasks, questions: Questions, members: Members) {
    runs.liveRunsChanged.listen(followRuns);
    runs.liveRunsChanged.listen(renewPlan);
    tasks.changed.listen(keepJudgedCorpus);
    tasks.changed.listen(forgetExternalCorpus);
    tasks.changed.listen((manager, change) => followRules(manager, change, runs));
    questions.changing.listen(clearUnjudgedItems);
    questions.changed.listen(followKeys);
    questions.changed.listen(renewPlan);
    members.stoppedJudging.listen(endLeasesOfMember);
    members.specialistChanged.listen(followSpecialistMark);
    members.joiningTeam.listen(async (manager, event) => event.judged.push(...(await tasksSeen(manager, event))));
  }
}
