import { Feature } from '../platform/feature.js';
import { AnnouncementsController } from './announcements.controller.js';
import { Announcements } from './announcements.service.js';
import { ColumnRules } from './column-rules.service.js';
import { Corrections } from './corrections.service.js';
import { QuestionEditorController } from './editor.controller.js';
import { QuestionEditor } from './editor.service.js';
import { ImageViewer } from './image-viewer.service.js';
import { ImagesController } from './images.controller.js';
import { Images } from './images.service.js';
import { ProvidedDocumentsController } from './provided/provided.controller.js';
import { RankingJobs } from './provided/ranking-jobs.service.js';
import { QuestionsController } from './questions.controller.js';
import { Questions } from './questions.service.js';
import { QuestionReportsController } from './reports.controller.js';
import { QuestionReports } from './reports.service.js';
import { TeamMail } from './team-mail.service.js';

@Feature({
  controllers: [
    ProvidedDocumentsController,
    ImagesController,
    QuestionEditorController,
    QuestionReportsController,
    AnnouncementsController,
    QuestionsController,
  ],
  providers: [
    Images,
    ImageViewer,
    RankingJobs,
    QuestionEditor,
    QuestionReports,
    Announcements,
    Corrections,
    ColumnRules,
    TeamMail,
    Questions,
  ],
})
export class QuestionsModule {}
