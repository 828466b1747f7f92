import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { setupOf } from '../campaigns/task.entity.js';
import { sentBy } from '../grading/prompt.js';
import { checkLabel, itemTypeOf } from '../judging/item-types.js';
import { type NewModelLabel, saveModelLabels } from '../judging/models/model-labels.js';
import { InBackground } from '../platform/background/in-background.js';
import { questionsOf } from '../questions/questions.store.js';
import type * as dto from './gradings.dto.js';
import { Gradings } from './gradings.service.js';
import { itemsWithIds, UnlabelledPool } from './pool-items.js';
import { withPrompts } from './prompted-items.js';

/** A page ends with the question that reaches either. */
const PAGE = { items: 200, questions: 200 };

/** Serves a grader that runs on the organizer's machine. The server calls nothing for it. */
@Injectable()
export class OwnGrader {
  constructor(
    private readonly dataSource: DataSource,
    private readonly gradings: Gradings,
  ) {}

  @InBackground()
  async briefing(scope: TaskScope): Promise<dto.BriefingDto> {
    const briefing = await this.gradings.briefingOf(scope);
    const questions = await questionsOf(this.dataSource.manager, scope.task);
    return { ...briefing, sent: sentBy(briefing, setupOf(scope), questions) };
  }

  @InBackground()
  async prompts(scope: TaskScope, { from, ...version }: dto.PromptsQuery): Promise<dto.Prompts> {
    const { manager } = this.dataSource;
    const pool = await UnlabelledPool.of(manager, scope, version);
    const questions = await questionsOf(manager, scope.task);
    const items: dto.Prompts['items'] = [];
    let asked = 0;
    let next = from;
    for (const question of questions.slice(from, from + PAGE.questions)) {
      const own = await pool.itemsOn(question);
      asked += own.length;
      for await (const { id, prompt } of withPrompts(manager, scope, own)) items.push({ id, prompt });
      next += 1;
      if (items.length >= PAGE.items) break;
    }
    return { items, withoutDocument: asked - items.length, next: next < questions.length ? next : null };
  }

  /** A label on an item that has left the pool meanwhile is dropped. */
  @InBackground()
  async save(scope: TaskScope, { labels: given, ...version }: dto.GivenLabels): Promise<dto.SavedLabels> {
    const { manager } = this.dataSource;
    const type = itemTypeOf(scope.task);
    const byId = new Map(given.map((one) => [one.item, one]));
    const labels: NewModelLabel[] = [];
    const items = await itemsWithIds(manager, scope, [...byId.keys()]);
    for await (const { id, item, prompt } of withPrompts(manager, scope, items)) {
      const { label = '', reason = null } = byId.get(id) ?? {};
      checkLabel(label, prompt.scales);
      labels.push({ ...type.valueOfLabel(label, scope.task.rules), item, reason });
    }
    return this.dataSource.transaction((within) => saveModelLabels(within, scope, version, labels));
  }
}
