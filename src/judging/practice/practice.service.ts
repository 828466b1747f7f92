import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { anyRow, rows } from '../../platform/database/sql.js';
import { found } from '../../platform/refusal.js';
import { questionsOf } from '../../questions/questions.store.js';
import { checkLabel, itemTypeOf } from '../item-types.js';
import { Judges } from '../judges.service.js';
import { loadPool, type PoolItem } from '../task-pool.js';
import type { Feedback, MyPractice, PracticeSet } from './practice.dto.js';

type Example = PracticeSet['examples'][number];
type ExampleRow = Omit<Example, 'fromPool' | 'active'> & { itemId: string | null; question: string | null };

const feedbackOn = ({ label, explanation }: Example, given: string): Feedback => ({
  given,
  expected: label,
  explanation,
});

/** A judge's way through the practice set. Its answers are no judgments: no verdict or agreement reads them. */
@Injectable()
export class Practice {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
  ) {}

  /** An example from the pool serves only while its label settles its item, which then goes to no judge. */
  async examples(ref: TaskRef): Promise<Example[]> {
    const { manager } = this.dataSource;
    const stored = await rows<ExampleRow>(
      manager,
      `SELECT e.id, e.content, label, explanation, item_id AS "itemId", i.question
       FROM practice_examples e LEFT JOIN items i ON i.id = e.item_id WHERE e.task_id = $1 ORDER BY serial`,
      [ref.task.id],
    );
    const questionIds = stored.flatMap(({ question }) => question ?? []);
    const questions = await questionsOf(manager, ref.task, questionIds);
    const pool = await loadPool(manager, ref, questions);
    // An example on a former scale could not be answered, and would keep new judges out.
    const isSetAside = (item: PoolItem): boolean =>
      questions.some((one) => one.id === item.question && itemTypeOf(ref.task).isSetAside?.(item, one, ref.task.rules));
    const current = pool.filter((item) => !isSetAside(item));
    const settled = new Map(current.filter((item) => !item.needsJudges).map(({ id, verdict }) => [id, verdict.label]));
    return stored.map(({ itemId, ...example }) => ({
      ...example,
      fromPool: itemId !== null,
      active: itemId === null || settled.get(itemId) === example.label,
    }));
  }

  /** Whether the judge must practise before they get a question. Nobody is stopped once they have labelled. */
  async isDue(ref: TaskRef, judgeId: string): Promise<boolean> {
    const unanswered = await rows<{ id: string }>(
      this.dataSource.manager,
      `SELECT id FROM practice_examples e WHERE task_id = $1
         AND NOT EXISTS (SELECT FROM practice_answers WHERE example_id = e.id AND judge_id = $2)`,
      [ref.task.id, judgeId],
    );
    if (unanswered.length === 0) return false;
    const hasLabelled = await anyRow(
      this.dataSource.manager,
      `SELECT FROM assignments a WHERE judge_id = $2 AND (done OR sequence > 0)
         AND (SELECT task_id FROM items WHERE id = a.item_id) = $1 LIMIT 1`,
      [ref.task.id, judgeId],
    );
    if (hasLabelled) return false;
    return (await this.examples(ref)).some(({ id, active }) => active && unanswered.some((one) => one.id === id));
  }

  async mine(scope: TaskScope): Promise<MyPractice> {
    const answers = await rows<{ id: string; label: string }>(
      this.dataSource.manager,
      'SELECT example_id AS id, label FROM practice_answers WHERE judge_id = $1',
      [await this.judges.idOf(scope)],
    );
    const examples = (await this.examples(scope)).filter(({ active }) => active);
    return {
      examples: examples.map((example) => {
        const answer = answers.find(({ id }) => id === example.id);
        return {
          id: example.id,
          content: example.content,
          feedback: answer ? feedbackOn(example, answer.label) : null,
        };
      }),
    };
  }

  /** The first label is the one that is kept, since the feedback gives the right one away. */
  async answer(scope: TaskScope, exampleId: string, label: string): Promise<Feedback> {
    const example = found((await this.examples(scope)).find(({ id, active }) => active && id === exampleId));
    checkLabel(label, itemTypeOf(scope.task).scalesOf(example.content, scope.task.rules));
    const [kept] = await rows<{ label: string }>(
      this.dataSource.manager,
      `INSERT INTO practice_answers AS a (example_id, judge_id, label)
       SELECT id, $2, $3 FROM practice_examples WHERE id = $1 FOR SHARE
       ON CONFLICT (example_id, judge_id) DO UPDATE SET label = a.label RETURNING label`,
      [exampleId, await this.judges.idOf(scope), label],
    );
    return feedbackOn(example, found(kept).label);
  }
}
