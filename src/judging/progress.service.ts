import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import { groupBy } from '../evaluation/collections.js';
import { measureAgreement } from '../evaluation/statistics/agreement.js';
import { Questions } from '../questions/questions.service.js';
import { Assignments } from './assignments.service.js';
import { Judges } from './judges.service.js';
import type { Progress } from './judging.dto.js';
import { loadPool } from './task-pool.js';

@Injectable()
export class JudgingProgress {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
  ) {}

  async of(ref: TaskRef): Promise<Progress> {
    const { manager } = this.dataSource;
    const questions = (await this.questions.of(manager, ref.task)).filter(({ withdrawn }) => withdrawn === null);
    const types = new Map(questions.map(({ id, type }) => [id, type]));
    const pool = await loadPool(manager, ref, questions);
    const live = pool.filter((item) => item.live);
    const count = (state: string): number => live.filter(({ verdict }) => verdict.state === state).length;

    const labels = pool.flatMap((item) => item.judgments).filter(({ role }) => role === 'judge');
    const byJudge = groupBy(labels, ({ judge }) => judge);
    const names = await this.judges.names(ref.campaign);
    const held = await this.assignments.held(ref.task);
    const agreement = measureAgreement(labels, (id) => types.get(id) ?? 'factual', ref.task.rules.credit);
    return {
      items: live.length,
      settled: count('settled'),
      awaiting: count('awaiting'),
      disputed: count('disputed'),
      judges: [...names]
        .map(([id, name]) => ({ id, name, labels: byJudge.get(id)?.length ?? 0, held: held.get(id) ?? 0 }))
        .filter((judge) => judge.labels + judge.held > 0)
        .sort((a, b) => a.name.localeCompare(b.name)),
      agreement: agreement.map((row) => ({ ...row, judges: row.judges?.map((id) => names.get(id) ?? id).sort() })),
    };
  }
}
