import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import { Tasks } from '../../campaigns/tasks.service.js';
import { type Ballot, type BallotAnswer, mergeAnswers } from '../../evaluation/ballots.js';
import { hasErrors, type Problem } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { kindOf } from '../../kinds/index.js';
import { namesInVotes, readJudged } from '../../kinds/task-files.js';
import { audit } from '../../platform/audit.js';
import { inBatches, rows } from '../../platform/database/sql.js';
import { Refusal } from '../../platform/refusal.js';
import { Questions } from '../../questions/questions.service.js';
import { Runs } from '../../runs/runs.service.js';
import { Judges } from '../judges.service.js';
import { seatImportedJudges } from '../judgment-import.service.js';
import { lockPool } from '../pool.service.js';
import { type MayUndo, withoutUndoing } from '../undone-labels.js';
import { BallotPlan } from './ballot-plan.service.js';
import { storeBallots } from './ballot-store.js';

interface VoteRow {
  item: string;
  judge: string;
  answers: BallotAnswer[];
}

const authorOf = ({ item, judge }: VoteRow): string => `${item} ${judge}`;
const contentOf = (row: VoteRow): string =>
  JSON.stringify([
    authorOf(row),
    row.answers.map(({ field, choices }) => JSON.stringify([field, choices.toSorted()])).sort(),
  ]);
const textOf = ({ answers }: VoteRow): string =>
  answers.map(({ field, choices }) => `${field} ${choices.join(', ')}`).join('; ');

/** Takes in votes that were cast elsewhere. */
@Injectable()
export class VoteImport {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tasks: Tasks,
    private readonly questions: Questions,
    private readonly runs: Runs,
    private readonly judges: Judges,
    private readonly plan: BallotPlan,
  ) {}

  async fromFile(scope: TaskScope, source: Source): Promise<{ votes: number; problems: Problem[] }> {
    const { manager: direct } = this.dataSource;
    const runs = [...(await this.idsByName(direct, scope)).keys()];
    const context = { setup: setupOf(scope), questions: await this.questions.of(direct, scope.task), runs };
    const { ballots, problems } = await readJudged(kindOf(scope.task.kind), source, context);
    if (hasErrors(problems)) {
      const text = {
        en: 'The file of votes has errors; nothing was changed.',
        fr: 'Le fichier de votes contient des erreurs ; rien n’a été modifié.',
      };
      throw new Refusal(422, 'invalid-votes', text, problems);
    }
    return this.dataSource.transaction(async (manager) => {
      const task = await this.tasks.lock(manager, scope.task.id, 'read');
      const votes = await this.append(manager, { campaign: scope.campaign, task }, ballots, () => true);
      await audit(manager, scope, 'change', { en: `Votes imported: ${votes}`, fr: `Votes importés : ${votes}` });
      return { votes, problems };
    });
  }

  /**
   * The ballots call runs and judges by name. Appends the votes that differ from the last import, and returns their
   * number. Those on a run that is no longer live are left out.
   */
  async append(manager: EntityManager, ref: TaskRef, named: readonly Ballot[], mayUndo: MayUndo): Promise<number> {
    if (named.length === 0) return 0;
    await lockPool(manager, ref.task);
    const runIds = await this.idsByName(manager, ref);
    const ballots = named
      .filter(({ runs }) => runs.every((name) => runIds.has(name)))
      .map((ballot) => ({ ...ballot, runs: ballot.runs.map((name) => runIds.get(name) ?? '') }));
    const judgeIds = await this.judges.idsOfImported(
      manager,
      ref.campaign,
      ballots.flatMap(({ votes }) => votes.map(({ judge }) => judge)),
    );
    const ids = await storeBallots(manager, ref.task, ballots);
    const stored = await rows<VoteRow & { imported: boolean }>(
      manager,
      `SELECT item_id AS item, judge_id AS judge, answers, imported FROM judgments j JOIN items i ON i.id = j.item_id
       WHERE i.task_id = $1 AND answers IS NOT NULL ORDER BY serial`,
      [ref.task.id],
    );
    const lastImports = new Map(stored.filter(({ imported }) => imported).map((row) => [authorOf(row), row]));
    // A downloaded folder brings back the votes that were cast in the browser.
    const known = new Set([...lastImports.values(), ...stored.filter(({ imported }) => !imported)].map(contentOf));
    const changed = ballots
      .flatMap(({ votes }, at) =>
        votes.map(({ judge, answers }) => ({ item: ids[at] ?? '', judge: judgeIds.get(judge) ?? '', answers })),
      )
      .filter((row) => !known.has(contentOf(row)))
      // Each criterion may come in a file of its own.
      .map((row) => ({ ...row, answers: mergeAnswers(lastImports.get(authorOf(row))?.answers ?? [], row.answers) }))
      .filter((row) => !known.has(contentOf(row)));
    const fresh = await withoutUndoing(manager, changed, stored, { authorOf, contentOf, textOf }, mayUndo);
    await inBatches(
      manager,
      `INSERT INTO judgments (id, sequence, imported, role, label, item_id, judge_id, answers)
       SELECT gen_random_uuid(), extract(epoch FROM now()) * 1000, true, 'judge', 'voted', *
       FROM json_to_recordset($1) AS v (item uuid, judge uuid, answers jsonb)`,
      fresh,
    );
    await seatImportedJudges(manager, ref);
    await this.plan.renew(manager, ref);
    return fresh.length;
  }

  private async idsByName(manager: EntityManager, { task }: TaskRef): Promise<Map<string, string>> {
    const live = await this.runs.accepted(manager, task);
    const names = namesInVotes(live.map(({ name, team }) => ({ name, team: team.name })));
    return new Map(live.flatMap(({ id }, at) => (names[at] ?? []).map((name) => [name, id] as const)));
  }
}
