import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { groupBy } from '../evaluation/collections.js';
import type { Fields } from '../evaluation/field-changes.js';
import type { Problem } from '../formats/problem.js';
import type { ProvidedRanking } from '../formats/provided-documents.js';
import { ProblemList } from '../formats/report.js';
import { excessOfRun } from '../formats/run-size.js';
import type { Source } from '../formats/source.js';
import { audit } from '../platform/audit.js';
import { rows } from '../platform/database/sql.js';
import { mergeEdit } from '../platform/edit-conflict.js';
import { Refusal, refuseErrors } from '../platform/refusal.js';
import { readRankingFile } from '../questions/provided/provided.store.js';
import { questionsOf } from '../questions/questions.store.js';
import { requireQuestionsReleased } from '../questions/released-questions.js';
import { nameOf } from './receipt.js';
import { Run } from './run.entity.js';
import { Runs } from './runs.service.js';
import { TeamAllowance } from './team-allowance.service.js';

export interface Variant {
  run: string;
  of: string;
  difference: string;
}

/** What a team adds to a run in order to study its system. None of it changes a score, so no deadline applies. */
@Injectable()
export class RunComponents {
  constructor(
    private readonly dataSource: DataSource,
    private readonly runs: Runs,
    private readonly allowance: TeamAllowance,
  ) {}

  /** Keeps the top of each question from a TREC run, and returns the warnings. */
  async attachDocuments(scope: TaskScope, run: Run, source: Source): Promise<Problem[]> {
    requireQuestionsReleased(scope);
    const { ranking, problems } = await this.allowance.check(scope, () => this.readRanking(scope, source));
    refuseErrors(problems, 'invalid-ranking', {
      en: 'The ranking has errors; nothing was attached.',
      fr: 'Le classement contient des erreurs ; rien n’a été joint.',
    });
    const documents = [...ranking].map(([question, ranked]) => [question, ranked.map(({ id }) => id)]);
    await this.dataSource.transaction(async (manager) => {
      await this.runs.lockLive(manager, run);
      await rows(
        manager,
        'INSERT INTO run_documents VALUES ($1, $2) ON CONFLICT (run_id) DO UPDATE SET documents = excluded.documents',
        [run.id, JSON.stringify(documents)],
      );
      await this.runs.update(manager, run.id, { documentsFile: source.name });
      await audit(manager, scope, 'change', {
        en: `Attached a ranking of documents to ${nameOf(run).en}`,
        fr: `A joint un classement de documents au ${nameOf(run).fr}`,
      });
    });
    return problems;
  }

  async detachDocuments(run: Run): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      await rows(manager, 'DELETE FROM run_documents WHERE run_id = $1', [run.id]);
      await this.runs.update(manager, run.id, { documentsFile: null });
    });
  }

  async documentsOf(manager: EntityManager, runId: string): Promise<Map<string, string[]> | null> {
    const sql = 'SELECT documents FROM run_documents WHERE run_id = $1';
    const [row] = await rows<{ documents: [string, string[]][] }>(manager, sql, [runId]);
    return row ? new Map(row.documents) : null;
  }

  /** The other run goes by its name, so that a new version of it stays the one compared with. */
  async declareVariant(run: Run, edit: { of?: string | null; difference?: string }, base?: Fields): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const { taskId, teamId, name, variantOf, variantDifference } = await this.runs.lockLive(manager, run);
      // Without `base`, the declaration is given whole.
      const current = { of: variantOf, difference: base ? variantDifference : '' };
      const { of, difference } = mergeEdit(current, edit, base);
      if (
        of !== null &&
        (of === name || !(await manager.existsBy(Run, { taskId, teamId, name: of, status: 'accepted' })))
      ) {
        throw new Refusal(400, 'unknown-run', {
          en: `The team has no other accepted run named "${of}" in this task.`,
          fr: `L’équipe n’a pas d’autre run accepté nommé « ${of} » dans cette tâche.`,
        });
      }
      await this.runs.update(manager, run.id, { variantOf: of, variantDifference: of === null ? '' : difference });
    });
  }

  /** The variants among these runs. */
  async variantsByTeam(manager: EntityManager, runIds: string[]): Promise<Variant[][]> {
    const variants = await rows<Variant & { team: string }>(
      manager,
      `SELECT v.id AS run, b.id AS of, v.variant_difference AS difference, v.team_id AS team
       FROM runs v JOIN runs b ON b.team_id = v.team_id AND b.name = v.variant_of
       WHERE v.id = ANY ($1) AND b.id = ANY ($1) ORDER BY v.name`,
      [runIds],
    );
    return [...groupBy(variants, ({ team }) => team).values()];
  }

  private async readRanking(
    { task }: TaskScope,
    source: Source,
  ): Promise<{ ranking: ProvidedRanking; problems: Problem[] }> {
    const excess = await excessOfRun(source);
    if (excess) {
      const problems = new ProblemList(source.name);
      problems.report(excess);
      return { ranking: new Map(), problems: problems.sorted() };
    }
    const { manager } = this.dataSource;
    return readRankingFile(manager, source, await questionsOf(manager, task), task.corpusId);
  }
}
