import { Module } from '@nestjs/common';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { AnnouncementsController } from './announcements.controller.js';
import { Announcements } from './announcements.service.js';
import { Corrections } from './corrections.service.js';
import { QuestionEditorController } from './editor.controller.js';
import { QuestionEditor } from './editor.service.js';
import { QuestionsController } from './questions.controller.js';
import { Questions } from './questions.service.js';
import { QuestionReportsController } from './reports.controller.js';
import { QuestionReports } from './reports.service.js';
import { TeamMail } from './team-mail.service.js';

@Module({
  imports: [CampaignsModule],
  controllers: [QuestionEditorController, QuestionReportsController, AnnouncementsController, QuestionsController],
  providers: [QuestionEditor, QuestionReports, Announcements, Corrections, TeamMail, Questions],
  exports: [QuestionReports, Questions, TeamMail],
})
export class QuestionsModule {}
