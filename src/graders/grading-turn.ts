import type { DataSource } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { Task, type TaskRef } from '../campaigns/task.entity.js';
import type { Endpoints } from '../endpoints/endpoints.service.js';
import { capsLeft } from '../endpoints/turns.js';
import { Batch } from '../grading/batch.js';
import { Grader, noTally, type Tally } from '../grading/grader.js';
import type { Grade } from '../grading/reply.js';
import { itemTypeOf } from '../judging/item-types.js';
import { saveModelLabels } from '../judging/models/model-labels.js';
import { fieldsIn } from '../kinds/item-type.js';
import { ModelError } from '../models/model-error.js';
import { repeat } from '../platform/periodic.js';
import { found } from '../platform/refusal.js';
import { questionsOf } from '../questions/questions.store.js';
import { publicQuestionsOf, runsOnBoard, unlabelledOfRun } from './board-items.js';
import { storeBoardLabels } from './board-labels.store.js';
import * as store from './gradings.store.js';
import { UnlabelledPool } from './pool-items.js';
import { type PromptedItem, withPrompts } from './prompted-items.js';

const HEED_MILLISECONDS = 500;

type Counts = Tally & store.Spent;
type Labelled = Pick<PromptedItem, 'id' | 'item'> & Grade;

/** One worker's go at a grading. What earlier ones spent counts against the caps. */
export class GradingTurn {
  private readonly stopping = new AbortController();
  private readonly grader: Grader;
  private saved = 0;
  private counted: Counts = { ...noTally(), calls: 0, inputTokens: 0, outputTokens: 0 };

  constructor(
    private readonly dataSource: DataSource,
    endpoints: Endpoints,
    private readonly grading: store.Grading,
  ) {
    const { taskId, endpoint, host, model, briefing, replyTokens } = grading;
    const client = endpoints.client(
      { taskId, endpoint, host, model },
      { ...capsLeft(grading, grading), signal: this.stopping.signal },
    );
    this.grader = new Grader(client, briefing, replyTokens);
  }

  interrupt(): void {
    this.stopping.abort();
  }

  async run(): Promise<void> {
    const { manager } = this.dataSource;
    const stopHeeding = repeat('following a grading', HEED_MILLISECONDS, () => this.saveCounts());
    try {
      do await this.pass().finally(() => this.saveCounts());
      while (await store.endTurn(manager, this.grading, 'done', this.grader.lastFailure));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.code === 'stopped') return;
      const isCapped = error.code === 'cap';
      await store.endTurn(manager, this.grading, isCapped ? 'capped' : 'failed', isCapped ? null : error.text);
    } finally {
      await stopHeeding();
    }
  }

  private get version(): { model: string; prompt: string } {
    return { model: this.grading.model, prompt: this.grading.briefing.version };
  }

  private async pass(): Promise<void> {
    const { manager } = this.dataSource;
    const task = found(await manager.findOneBy(Task, { id: this.grading.taskId }));
    const ref = { task, campaign: await manager.findOneByOrFail(Campaign, { id: task.campaignId }) };
    await (this.grading.purpose === 'pool' ? this.gradePool(ref) : this.gradeBoard(ref));
  }

  private async gradePool(ref: TaskRef): Promise<void> {
    const { manager } = this.dataSource;
    const type = itemTypeOf(ref.task);
    const pool = await UnlabelledPool.of(manager, ref, this.version);
    await this.grade(pool.promptsOn(await questionsOf(manager, ref.task)), (given) => {
      const labels = given.map(({ item, label, reason }) => ({
        ...type.valueOfLabel(label, ref.task.rules),
        item,
        reason,
      }));
      return this.dataSource.transaction((within) => saveModelLabels(within, ref, this.version, labels));
    });
  }

  /** Run by run, in their order of arrival. */
  private async gradeBoard(ref: TaskRef): Promise<void> {
    const { manager } = this.dataSource;
    const { id } = this.grading;
    const { content } = itemTypeOf(ref.task).form;
    const graded = new Set(await store.gradedRunsOf(manager, id));
    for (const run of await runsOnBoard(manager, ref.task)) {
      if (graded.has(run.id)) continue;
      const questions = await publicQuestionsOf(manager, ref.task);
      const items = await unlabelledOfRun(manager, ref, this.version, questions, run);
      const before = { ...this.grader.tally };
      await this.grade(withPrompts(manager, ref, items), (given) => {
        const labels = given.map(({ id: hash, item, label }) => {
          return { hash, question: item.question, runs: item.runs, content: fieldsIn(content, item), label };
        });
        return storeBoardLabels(manager, id, labels);
      });
      // An item that got no reply, or lacked its document, has another chance at the next upload.
      const { labelled, unusable, cut } = this.grader.tally;
      const answered = labelled + unusable + cut - before.labelled - before.unusable - before.cut;
      if (answered === items.length) await store.markRunGraded(manager, id, run.id);
    }
  }

  private async grade(
    items: AsyncIterable<PromptedItem>,
    save: (labels: Labelled[]) => Promise<unknown>,
  ): Promise<void> {
    const batch = new Batch<Labelled>(async (labels) => {
      await save(labels);
      this.saved += labels.length;
    });
    const take = async ({ id, item }: PromptedItem, grade: Grade | null): Promise<void> => {
      // At once, so that a kill forgets no more than the calls in flight.
      if (this.grader.client.usage.calls > this.counted.calls) await this.saveCounts();
      if (grade) await batch.add({ id, item, ...grade });
    };
    await this.grader.gradeEach(items, take).finally(() => batch.flush());
  }

  /** Also learns whether the grading was stopped, replaced or deleted. */
  private async saveCounts(): Promise<void> {
    const { calls, inputTokens, outputTokens } = this.grader.client.usage;
    const now: Counts = { ...this.grader.tally, labelled: this.saved, calls, inputTokens, outputTokens };
    const more = { ...now };
    for (const name of Object.keys(now) as (keyof Counts)[]) more[name] -= this.counted[name];
    this.counted = now;
    if (!(await store.addCounts(this.dataSource.manager, this.grading, more))) this.interrupt();
  }
}
