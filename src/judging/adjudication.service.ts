import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import { groupBy } from '../evaluation/collections.js';
import { notFound } from '../platform/refusal.js';
import { Questions } from '../questions/questions.service.js';
import type { AdjudicatorSheet, Disputes } from './judging.dto.js';
import { Sheets } from './sheets.service.js';
import { loadPool, type PoolItem } from './task-pool.js';

/** An adjudicator may also be a judge, so an item shows only once its judges have finished with it. */
const isShown = ({ live, verdict }: PoolItem): boolean => live && verdict.state !== 'awaiting';

type AdjudicatorItem = Omit<AdjudicatorSheet['items'][number], 'passages' | 'passageItems'>;

export function showToAdjudicator(item: PoolItem): AdjudicatorItem {
  const { id, unit, document, answer, passage, judgments, verdict } = item;
  return {
    ...{ id, unit, document, answer, passage },
    labels: judgments
      .filter(({ role }) => role === 'judge' && verdict.source !== 'loose' && verdict.state !== 'awaiting')
      .toSorted((a, b) => (a.judge ?? '').localeCompare(b.judge ?? '')),
    dispute: verdict.dispute,
    verdict: verdict.label && {
      label: verdict.label,
      class: verdict.class,
      adjudicated: verdict.source === 'adjudicator',
    },
  };
}

@Injectable()
export class Adjudication {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly sheets: Sheets,
  ) {}

  async disputes(ref: TaskRef): Promise<Disputes> {
    const { manager } = this.dataSource;
    const questions = (await this.questions.of(manager, ref.task)).filter(({ withdrawn }) => withdrawn === null);
    const pools = groupBy((await loadPool(manager, ref, questions)).filter(isShown), (item) => item.question);
    return questions
      .map(({ id, text, type }) => {
        const verdicts = pools.get(id)?.map((item) => item.verdict) ?? [];
        const disputed = verdicts.filter(({ state }) => state === 'disputed').length;
        const adjudicated = verdicts.filter(({ source }) => source === 'adjudicator').length;
        return { id, text, type, disputed, adjudicated };
      })
      .filter(({ disputed, adjudicated }) => disputed + adjudicated > 0);
  }

  async sheet(ref: TaskRef, questionId: string): Promise<AdjudicatorSheet> {
    const question = await this.sheets.question(ref.task, questionId);
    const pool = (await loadPool(this.dataSource.manager, ref, [question])).filter(isShown);
    if (pool.length === 0) throw notFound();
    return this.sheets.assemble(ref.task, question, pool.map(showToAdjudicator));
  }
}
