import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import type { DataSource } from 'typeorm';
import { AccountsModule } from '../accounts/accounts.module.js';
import { AuthenticationGuard } from '../accounts/authentication.guard.js';
import { BaselinesModule } from '../baselines/baselines.module.js';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { RoleGuard } from '../campaigns/role.guard.js';
import { CorporaModule } from '../corpora/corpora.module.js';
import { EndpointsModule } from '../endpoints/endpoints.module.js';
import { ExportsModule } from '../exports/exports.module.js';
import { GradersModule } from '../graders/graders.module.js';
import { HomeModule } from '../home/home.module.js';
import { ImportsModule } from '../imports/imports.module.js';
import { JudgingModule } from '../judging/judging.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { OverviewModule } from '../overview/overview.module.js';
import type { Config } from '../platform/config.js';
import { ErrorFilter } from '../platform/http/error.filter.js';
import { ValidationPipe } from '../platform/http/validation.js';
import { PlatformModule } from '../platform/platform.module.js';
import { QuestionsModule } from '../questions/questions.module.js';
import { ExternalModule } from '../runs/external/external.module.js';
import { ScoresModule } from '../scores/scores.module.js';
import { ResultsModule } from '../results/results.module.js';
import { RunsModule } from '../runs/runs.module.js';
import { TeamFilesModule } from '../team-files/team-files.module.js';
import { ApiDocument, ApiDocumentController } from './api-document.controller.js';
import { KIND_MODULES } from './kind-modules.js';

@Module({
  imports: [
    AccountsModule,
    CampaignsModule,
    EndpointsModule,
    TeamFilesModule,
    CorporaModule,
    QuestionsModule,
    RunsModule,
    ExternalModule,
    BaselinesModule,
    JudgingModule,
    ScoresModule,
    GradersModule,
    ResultsModule,
    HomeModule,
    ExportsModule,
    ImportsModule,
    OverviewModule,
    ...KIND_MODULES,
    OperationsModule,
  ],
  controllers: [ApiDocumentController],
  providers: [
    ApiDocument,
    { provide: APP_GUARD, useClass: AuthenticationGuard },
    { provide: APP_GUARD, useClass: RoleGuard },
    { provide: APP_PIPE, useClass: ValidationPipe },
    { provide: APP_FILTER, useClass: ErrorFilter },
  ],
})
export class AppModule {
  /** Both are null in a preview, which only describes the routes. */
  static with(config: Config | null, dataSource: DataSource | null): DynamicModule {
    return { module: AppModule, imports: [PlatformModule.with(config, dataSource)] };
  }
}
