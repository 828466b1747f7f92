import { Get, Post, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import type { Language } from '../evaluation/language.js';
import { showProblem } from '../formats/problem.js';
import { InBackground } from '../platform/background/in-background.js';
import { JsonReply } from '../platform/http/json-reply.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { namedObject, problemSchema, sentTime } from '../platform/http/schemas.js';
import { JobQueue } from '../platform/jobs/job-queue.service.js';
import { Job, JOB_STATES } from '../platform/jobs/job.entity.js';
import { countJobs, hasLongOutcome, latestJobs } from '../platform/jobs/jobs.store.js';
import { found } from '../platform/refusal.js';
import { Allow, Caller } from './access.js';
import type { User } from './user.entity.js';

const MOST_LISTED = 200;

export const startedJobSchema = namedObject('StartedJob', { job: z.string() });
export type StartedJob = z.infer<typeof startedJobSchema>;

const differenceSchema = namedObject('FolderDifference', {
  id: z.string().describe('Names it in `choices`, for as long as both values stay the same.'),
  subject: z.string(),
  server: z.string().describe('The value on the server; of a long text, the part that differs.'),
  folder: z.string(),
  changedBy: z.enum(['folder', 'server', 'conflict']),
  kept: z.enum(['server', 'folder']).nullable().describe('Null for a conflict that awaits a choice.'),
});

const jobSchema = namedObject('Job', {
  id: z.string(),
  state: z.enum(JOB_STATES),
  progress: z.object({ step: z.string(), done: z.number(), total: z.number().nullable() }).nullable(),
  subject: z.string().nullable().describe('The id of what the job made.'),
  changes: z.array(z.string()),
  preview: z.boolean().describe('Nothing was changed: `changes` says what would be.'),
  differences: z.array(differenceSchema).describe('Where a campaign folder and the server disagree.'),
  failure: z.object({ code: z.string(), message: z.string() }).nullable(),
  consequences: z.array(z.string()).describe('What the work will do if it is sent again with `confirm`.'),
  problems: z.array(problemSchema),
});
type JobDto = z.infer<typeof jobSchema>;

const listedJobSchema = namedObject('ListedJob', {
  id: z.string(),
  name: z.string(),
  state: z.enum(JOB_STATES),
  owner: z.string().nullable().describe('The login of whoever started it.'),
  createdAt: sentTime,
  attempts: z.number(),
  detail: z.string().nullable().describe('The step that it is at, why it waits for another try, or why it failed.'),
  retriable: z.boolean(),
});

const jobListSchema = namedObject('JobList', {
  counts: z.record(z.enum(JOB_STATES), z.number()),
  jobs: z.array(listedJobSchema),
});
const filterSchema = z.object({ state: z.enum(JOB_STATES).optional() });

function describeJob({ id, state, progress, result, failure }: Job, language: Language): JobDto {
  return {
    id,
    state,
    progress: progress && { ...progress, step: progress.step[language] },
    subject: result?.subject ?? null,
    changes: result?.changes.map((change) => change[language]) ?? [],
    preview: result?.preview ?? false,
    differences: (result?.differences ?? []).map((difference) => ({
      ...difference,
      subject: difference.subject[language],
      server: difference.server[language],
      folder: difference.folder[language],
    })),
    failure: failure && { code: failure.code, message: failure.message[language] },
    consequences: failure?.consequences?.map((consequence) => consequence[language]) ?? [],
    problems: (failure ?? result)?.problems.map((problem) => showProblem(problem, language)) ?? [],
  };
}

@ApiController('Jobs', 'jobs')
export class JobsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly jobs: JobQueue,
  ) {}

  @Get()
  @Allow('administrator')
  @Returns(`The server’s latest ${MOST_LISTED} jobs, and how many are in each state`, jobListSchema)
  async list(
    @Query({ schema: filterSchema }) { state }: z.infer<typeof filterSchema>,
    @Lang() language: Language,
  ): Promise<z.input<typeof jobListSchema>> {
    const { manager } = this.dataSource;
    const { longestWait, ...counts } = await countJobs(manager);
    return { counts, jobs: await latestJobs(manager, state, language, MOST_LISTED) };
  }

  @Get(':job')
  @Allow('signed-in')
  @Returns('The progress and the outcome of a job that I started', jobSchema)
  async get(@Caller() user: User, @IdParam('job') id: string, @Lang() language: Language): Promise<JsonReply | JobDto> {
    if (await hasLongOutcome(this.dataSource.manager, id)) return new JsonReply(await this.written(user, id, language));
    return describeJob(await this.startedBy(user, id), language);
  }

  @Post(':job/cancel')
  // Naming a role lets in the scripts that have it.
  @Allow('signed-in', 'any-organizer')
  @ReturnsNothing('Ask an import that I started to stop; its state then tells whether it did')
  async cancel(@Caller() user: User, @IdParam('job') id: string): Promise<void> {
    await this.jobs.cancel((await this.startedBy(user, id)).id);
  }

  @Post(':job/retry')
  @Allow('administrator')
  @ReturnsNothing('Try again a job that the server failed to finish')
  async retry(@Caller() user: User, @IdParam('job') id: string): Promise<void> {
    await this.jobs.retry((await this.startedBy(user, id)).id);
  }

  /** A folder can differ from the server on every question. Progress is not read here, where it would have to queue. */
  @InBackground()
  private async written(user: User, id: string, language: Language): Promise<Buffer> {
    return Buffer.from(JSON.stringify(jobSchema.parse(describeJob(await this.startedBy(user, id), language))));
  }

  /** An administrator reaches every job. */
  private async startedBy(user: User, id: string): Promise<Job> {
    return found(await this.dataSource.manager.findOneBy(Job, user.isAdmin ? { id } : { id, ownerId: user.id }));
  }
}
