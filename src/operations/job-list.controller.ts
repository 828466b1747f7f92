import { Get, Post, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import type { Language } from '../evaluation/language.js';
import { rows } from '../platform/database/sql.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { instant, iso, namedObject } from '../platform/http/schemas.js';
import { JobQueue, MAY_BE_RETRIED } from '../platform/jobs/job-queue.service.js';
import { Job, JOB_STATES } from '../platform/jobs/job.entity.js';
import { found } from '../platform/refusal.js';

const MOST_LISTED = 200;

const listedJobSchema = namedObject('ListedJob', {
  id: z.string(),
  name: z.string(),
  state: z.enum(JOB_STATES),
  owner: z.string().nullable().describe('The login of whoever started it.'),
  createdAt: instant,
  attempts: z.number(),
  detail: z.string().nullable().describe('The step that it is at, why it waits for another try, or why it failed.'),
  retriable: z.boolean(),
});
type ListedJob = z.infer<typeof listedJobSchema>;

const jobListSchema = namedObject('JobList', {
  counts: z.record(z.enum(JOB_STATES), z.number()),
  jobs: z.array(listedJobSchema),
});
const filterSchema = z.object({ state: z.enum(JOB_STATES).optional() });

@ApiController('Jobs', 'jobs')
export class JobListController {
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
  ): Promise<{ counts: Record<string, number>; jobs: ListedJob[] }> {
    const { manager } = this.dataSource;
    const counts = await rows<{ state: string; count: number }>(manager, 'SELECT state, count(*) FROM jobs GROUP BY 1');
    const jobs = await rows<Omit<ListedJob, 'createdAt'> & { createdAt: Date }>(
      manager,
      `SELECT j.id, j.name, state, u.login AS owner, j.created_at AS "createdAt", attempts, ${MAY_BE_RETRIED} AS retriable,
         CASE state WHEN 'failed' THEN failure -> 'message' WHEN 'done' THEN NULL ELSE progress -> 'step' END ->> $2 AS detail
       FROM jobs j LEFT JOIN users u ON u.id = owner_id
       WHERE state = coalesce($1, state) ORDER BY j.created_at DESC LIMIT ${MOST_LISTED}`,
      [state ?? null, language],
    );
    return {
      counts: Object.fromEntries(JOB_STATES.map((one) => [one, counts.find((row) => row.state === one)?.count ?? 0])),
      jobs: jobs.map((job) => ({ ...job, createdAt: iso(job.createdAt) })),
    };
  }

  @Post(':job/retry')
  @Allow('administrator')
  @ReturnsNothing('Try again a job that the server failed to finish')
  async retry(@IdParam('job') id: string): Promise<void> {
    await this.jobs.retry(found(await this.dataSource.manager.findOneBy(Job, { id })).id);
  }
}
