import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { User } from '../../../accounts/user.entity.js';
import { BaselineRuns } from '../../../baselines/baseline-runs.service.js';
import { TaskSources } from '../../../baselines/task-sources.service.js';
import { Campaign } from '../../../campaigns/campaign.entity.js';
import type { TaskScope } from '../../../campaigns/scope.js';
import { setupOf, Task } from '../../../campaigns/task.entity.js';
import type { TaskRules } from '../../../evaluation/rules.js';
import type { ReportProgress } from '../../../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../../../platform/jobs/job-queue.service.js';
import type { JobResult } from '../../../platform/jobs/job.entity.js';
import { found, Refusal } from '../../../platform/refusal.js';
import { questionsOf } from '../../../questions/questions.store.js';
import { asked, type AskedQuestion } from '../baseline/model.js';
import { runBaseline } from '../baseline/pipeline.js';

const RUN_BASELINE: JobKind<{ taskId: string; userId: string }> = { name: 'run-baseline' };
const NAME = 'baseline';
const ANSWERING = { en: 'Answering the questions', fr: 'Réponse aux questions' };

/** All that a baseline run depends on. */
interface Inputs {
  corpusId: string;
  rules: TaskRules;
  questions: AskedQuestion[];
}

@Injectable()
export class Baselines {
  constructor(
    private readonly dataSource: DataSource,
    private readonly jobs: JobQueue,
    private readonly sources: TaskSources,
    private readonly runs: BaselineRuns,
  ) {
    jobs.handle(RUN_BASELINE, { run: ({ taskId, userId }, report) => this.run(taskId, userId, report) });
  }

  async start({ task, user }: TaskScope): Promise<string> {
    const job = await this.dataSource.transaction(async (manager) => {
      await inputsOf(manager, task);
      return this.jobs.enqueue(manager, RUN_BASELINE, { taskId: task.id, userId: user.id }, user.id);
    });
    this.jobs.wake(RUN_BASELINE);
    return job;
  }

  private async run(taskId: string, userId: string, report: ReportProgress): Promise<JobResult> {
    const { manager } = this.dataSource;
    const task = found(await manager.findOneBy(Task, { id: taskId }));
    const ref = { task, campaign: await manager.findOneByOrFail(Campaign, { id: task.campaignId }) };
    const inputs = await inputsOf(manager, task);
    const onProgress = (done: number): void => report({ step: ANSWERING, done, total: inputs.questions.length });
    onProgress(0);
    const corpus = this.sources.corpus(inputs.corpusId, ref.campaign.language);
    const { answers } = await runBaseline(inputs.questions, corpus, setupOf(ref), { onProgress });
    const [run] = await this.runs.save([{ name: NAME, responses: answers }], {
      ...ref,
      user: await manager.findOneByOrFail(User, { id: userId }),
      did: { en: 'Ran the baseline system', fr: 'A lancé le système de référence' },
      async verify(within, locked) {
        if (!isDeepStrictEqual(await inputsOf(within, locked), inputs)) throw new Error('the task changed meanwhile');
      },
    });
    const outcome = {
      en: `The baseline run is ready. Questions: ${inputs.questions.length}. Responses: ${answers.length}.`,
      fr: `Le run de référence est prêt. Questions : ${inputs.questions.length}. Réponses : ${answers.length}.`,
    };
    return { subject: found(run).id, changes: [outcome], problems: [] };
  }
}

async function inputsOf(manager: EntityManager, task: Task): Promise<Inputs> {
  const { corpusId, rules, slug } = task;
  if (task.kind !== 'qa') {
    throw new Refusal(409, 'not-of-its-kind', {
      en: 'The built-in baseline does question answering only. For another kind of task, upload a run of your own.',
      fr: 'La référence intégrée ne fait que des questions-réponses. Pour un autre genre de tâche, déposez votre propre run.',
    });
  }
  const questions = asked(await questionsOf(manager, task));
  if (corpusId !== null && questions.length > 0) return { corpusId, rules, questions };
  throw new Refusal(409, 'baseline-not-ready', {
    en: `The baseline needs a corpus and questions, and task "${slug}" has no ${corpusId ? 'question' : 'corpus'}.`,
    fr: `Il faut à la référence un corpus et des questions, et la tâche « ${slug} » n’a pas de ${corpusId ? 'question' : 'corpus'}.`,
  });
}
