import { Body, Delete, Param, Patch, Post } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Allow } from '../accounts/access.js';
import { requireFittingSample } from '../campaigns/sample-rules.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Task } from '../campaigns/task.entity.js';
import { lockTask, Tasks, updateTask } from '../campaigns/tasks.service.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { Consent } from '../platform/consent.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import { Refusal } from '../platform/refusal.js';
import { questionOf } from '../questions/questions.store.js';
import { endLeases, excludeJudge, freeSlots, lockSlots, readmitJudge } from './assignments.store.js';
import * as dto from './supervision.dto.js';
import { itemTypeOf } from './item-types.js';
import { namedJudge } from './judges.service.js';
import { setAsideJudgments } from './judgments.store.js';
import { admitLateLabels, takeLateLabels } from './late-labels.js';
import { lockPool, refreshPool } from './pool.store.js';

const DEPTH_IN_RULES = new Refusal(409, 'depth-in-rules', {
  en: 'The depth of this task’s pool is one of its rules. Change it in the task’s settings.',
  fr: 'La profondeur du pool de cette tâche est l’une de ses règles. Modifiez-la dans les réglages de la tâche.',
});

/** What an organizer does to the judging while it runs. Nothing here deletes a judgment. */
@TaskController('Running the judging', 'judging')
export class SupervisionController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tasks: Tasks,
  ) {}

  @Patch('controls')
  @Allow('organizer')
  @ReturnsNothing('Set the depth of the judging, or end it')
  @InBackground()
  control(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.judgingControlsSchema }) { depth, ended, confirm }: dto.JudgingControls,
  ): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'write');
      if (depth && itemTypeOf(task).hasOwnDepth) throw DEPTH_IN_RULES;
      if (depth) requireFittingSample({ ...task, judgingDepth: depth });
      const resumes = ended === false && task.judgingEnded;
      const deepens = depth !== undefined && (depth ?? Infinity) > (task.judgingDepth ?? Infinity);
      if (resumes || deepens) await this.confirmReopening(manager, task, confirm);
      if (ended !== undefined && ended !== task.judgingEnded) {
        await updateTask(manager, task.id, { judgingEnded: ended });
        const what = ended
          ? { en: 'Ended the judging', fr: 'A mis fin au jugement' }
          : { en: 'Resumed the judging', fr: 'A repris le jugement' };
        await audit(manager, scope, 'change', what);
      }
      if (depth !== undefined && depth !== task.judgingDepth) {
        await updateTask(manager, task.id, { judgingDepth: depth });
        const after = { ...task, judgingDepth: depth };
        await refreshPool(manager, { campaign: scope.campaign, task: after });
        await this.tasks.adjusted.fire(manager, { before: task, task: after });
        await audit(manager, scope, 'change', {
          en: `Set the judging depth to ${depth ?? 'every rank'}`,
          fr: `A fixé la profondeur de jugement à ${depth ?? 'tous les rangs'}`,
        });
      }
      if (resumes) {
        await admitLateLabels(manager, { ...scope, task: await manager.findOneByOrFail(Task, { id: task.id }) });
      }
    });
  }

  @Delete('judges/:judge/leases')
  @Allow('organizer')
  @ReturnsNothing('Put the unlabelled items that a judge holds back in the queue')
  async release(@Scope() scope: TaskScope, @IdParam('judge') judgeId: string): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const judge = await namedJudge(manager, scope.campaign, judgeId);
      await endLeases(manager, scope.task, judgeId);
      const what = {
        en: `Released the items held by ${judge.name}`,
        fr: `A libéré les éléments retenus par ${judge.name}`,
      };
      await audit(manager, scope, 'change', what, judge);
    });
  }

  @Post('judges/:judge/exclusion')
  @Allow('organizer')
  @Returns("Set a judge's labels aside, and give their items to others", dto.setAsideSchema)
  @InBackground()
  exclude(
    @Scope() scope: TaskScope,
    @IdParam('judge') judgeId: string,
    @Body({ schema: dto.setAsideReasonSchema }) { reason, confirm }: dto.SetAsideReason,
  ): Promise<dto.SetAside> {
    return this.dataSource.transaction(async (manager) => {
      const judge = await namedJudge(manager, scope.campaign, judgeId);
      const labels = await setAside(manager, scope, judgeId, null);
      if (labels > 0) await this.confirmReopening(manager, scope.task, confirm);
      await excludeJudge(manager, scope.task, judgeId, reason);
      const what = {
        en: `Set aside the labels of ${judge.name} (${labels}): ${reason}`,
        fr: `A écarté les jugements de ${judge.name} (${labels}) : ${reason}`,
      };
      await audit(manager, scope, 'change', what, judge);
      return { labels };
    });
  }

  @Delete('judges/:judge/exclusion')
  @Allow('organizer')
  @ReturnsNothing('Let an excluded judge work again; their earlier labels stay aside')
  async readmit(@Scope() scope: TaskScope, @IdParam('judge') judgeId: string): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const judge = await namedJudge(manager, scope.campaign, judgeId);
      await readmitJudge(manager, scope.task, judgeId);
      const what = { en: `Let ${judge.name} judge again`, fr: `A réadmis ${judge.name} comme juge` };
      await audit(manager, scope, 'change', what, judge);
    });
  }

  @Post('questions/:question/reopening')
  @Allow('organizer')
  @Returns("Set a question's labels and decisions aside, to have it judged afresh", dto.setAsideSchema)
  async reopen(
    @Scope() scope: TaskScope,
    @Param('question') questionId: string,
    @Body({ schema: dto.setAsideReasonSchema }) { reason, confirm }: dto.SetAsideReason,
  ): Promise<dto.SetAside> {
    const { id } = await questionOf(this.dataSource.manager, scope.task, questionId);
    return this.dataSource.transaction(async (manager) => {
      const labels = await setAside(manager, scope, null, id);
      if (labels > 0) await this.confirmReopening(manager, scope.task, confirm);
      await audit(manager, scope, 'change', {
        en: `Reopened question ${id}, setting aside its labels (${labels}): ${reason}`,
        fr: `A rouvert la question ${id}, en écartant ses jugements (${labels}) : ${reason}`,
      });
      return { labels };
    });
  }

  private async confirmReopening(manager: EntityManager, task: Task, confirm = false): Promise<void> {
    const consent = new Consent(confirm);
    await this.tasks.reopening.fire(manager, { task, what: 'judging', consent });
    consent.settle();
  }
}

async function setAside(
  manager: EntityManager,
  scope: TaskScope,
  judgeId: string | null,
  question: string | null,
): Promise<number> {
  await lockPool(manager, scope.task);
  await lockSlots(manager, scope.task);
  const late = (await takeLateLabels(manager, scope.task, judgeId, question)).map(({ id }) => id);
  // The slots first: this waits for the labels being saved, which the next statement then sees.
  await freeSlots(manager, scope.task, judgeId, question);
  const labels = await setAsideJudgments(manager, scope.task, judgeId, question, late);
  await refreshPool(manager, scope, question === null ? undefined : [question]);
  return labels;
}
