import { Delete, Get, Param, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { sendDownload } from '../platform/http/download.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsFile, ReturnsNothing } from '../platform/http/returns.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import {
  describeRun,
  reportOn,
  type RunDto,
  type RunReport,
  runReportSchema,
  runSchema,
  type SubmissionFields,
  submissionFieldsSchema,
} from './runs.dto.js';
import { Runs } from './runs.service.js';
import { Submissions } from './submissions.service.js';

const RunId = (): ParameterDecorator => Param('run', { schema: z.uuid() });

@TaskController('Runs', 'runs')
export class RunsController {
  constructor(
    private readonly files: FileStore,
    private readonly runs: Runs,
    private readonly submissions: Submissions,
  ) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns("Every version of my team's runs; an organizer gets all teams'", z.array(runSchema))
  async list(@Scope() scope: TaskScope): Promise<RunDto[]> {
    return (await this.runs.visibleTo(scope)).map(describeRun);
  }

  @Post()
  @Allow('organizer', 'participant')
  @TakesUpload('PALMARES_MAX_RUN_MB', submissionFieldsSchema)
  @Returns('Upload a run; it is stored and stamped, then checked', runSchema, 202)
  async submit(@Scope() scope: TaskScope, @Uploaded() upload: Upload<SubmissionFields>): Promise<RunDto> {
    const { id } = await this.submissions.submit(scope, upload);
    return describeRun(await this.runs.oneVisibleTo(scope, id));
  }

  @Get(':run')
  @Allow('organizer', 'participant')
  @Returns('A run, with the problems that its check found', runReportSchema)
  async get(@Scope() scope: TaskScope, @RunId() id: string, @Lang() language: Language): Promise<RunReport> {
    return reportOn(await this.runs.oneVisibleTo(scope, id), language);
  }

  @Get(':run/file')
  @Allow('organizer', 'participant')
  @ReturnsFile('The file as it was uploaded')
  async download(@Scope() scope: TaskScope, @RunId() id: string, @Res() response: Response): Promise<void> {
    const { file } = await this.runs.oneVisibleTo(scope, id);
    await sendDownload(response, file.name, this.files.read(file, 0, file.size));
  }

  @Delete(':run')
  @Allow('organizer', 'participant')
  @ReturnsNothing('Withdraw a run before the deadline; its file stays in the history')
  async withdraw(@Scope() scope: TaskScope, @RunId() id: string): Promise<void> {
    await this.submissions.withdraw(scope, await this.runs.oneVisibleTo(scope, id));
  }
}
