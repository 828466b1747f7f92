import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { setupOf } from '../../campaigns/task.entity.js';
import { Corpora } from '../../corpora/corpora.service.js';
import type { BallotAnswer } from '../../evaluation/ballots.js';
import type { RunResponse } from '../../evaluation/model.js';
import { kindOf } from '../../kinds/index.js';
import type { BallotForm, FormField } from '../../kinds/kind.js';
import { rows } from '../../platform/database/sql.js';
import { found, Refusal } from '../../platform/refusal.js';
import { RESPONSE_COLUMNS } from '../../runs/runs.service.js';
import { Assignments } from '../assignments.service.js';
import { Judges } from '../judges.service.js';
import { LabelIntake } from '../label-intake.service.js';
import { Sheets } from '../sheets.service.js';
import type { BallotSheet, MyBallots, NewVote, NextBallot, SavedVote } from './ballots.dto.js';

interface BallotRow extends Pick<BallotSheet, 'mine' | 'sequence'> {
  question: string;
  runs: string[];
}

/** In the form's order, and complete. */
function checkedAnswers(fields: readonly FormField[], given: readonly BallotAnswer[]): BallotAnswer[] {
  const refusal = (key: string): Refusal =>
    new Refusal(400, 'wrong-vote', {
      en: `The vote does not fit the ballot at "${key}". If the task’s settings have changed, load the ballot again.`,
      fr: `Le vote ne correspond pas au bulletin pour « ${key} ». Si les réglages de la tâche ont changé, rechargez le bulletin.`,
    });
  const stray = given.find(
    ({ field }, at) => !fields.some(({ key }) => key === field) || given.findIndex((one) => one.field === field) < at,
  );
  if (stray) throw refusal(stray.field);
  return fields.map(({ key, multiple, options }) => {
    const chosen = new Set(given.find(({ field }) => field === key)?.choices);
    const choices = options.map(({ value }) => value).filter((value) => chosen.has(value));
    if (choices.length < chosen.size || (!multiple && choices.length !== 1)) throw refusal(key);
    return { field: key, choices };
  });
}

/** What a judge sees of ballots. These queries read no vote but the judge's own. */
@Injectable()
export class BallotDesk {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
    private readonly sheets: Sheets,
    private readonly intake: LabelIntake,
    private readonly corpora: Corpora,
  ) {}

  async next(scope: TaskScope, skipped: readonly string[]): Promise<NextBallot> {
    const judge = await this.judges.standingOf(scope);
    if (scope.task.judgingEnded) return { state: 'ended', ballot: null };
    if (judge.excluded) return { state: 'excluded', ballot: null };
    const claim = await this.assignments.claim(scope.task, judge, skipped);
    if (claim.state !== 'work') return { state: claim.state, ballot: null };
    const [open] = await rows<{ id: string }>(
      this.dataSource.manager,
      `SELECT i.id FROM items i JOIN assignments a ON a.item_id = i.id
       WHERE task_id = $1 AND question = $2 AND judge_id = $3 AND needs_judges AND NOT done ORDER BY i.id LIMIT 1`,
      [scope.task.id, claim.question, judge.id],
    );
    return open ? { state: 'work', ballot: await this.sheet(scope, open.id) } : { state: 'held', ballot: null };
  }

  async mine(scope: TaskScope): Promise<MyBallots> {
    return rows(
      this.dataSource.manager,
      `SELECT i.id, i.question, left(q.text, 200) AS text
       FROM items i JOIN assignments a ON a.item_id = i.id JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
       WHERE i.task_id = $1 AND judge_id = $2 AND done AND needs_judges ORDER BY a.sequence DESC, i.id`,
      [scope.task.id, await this.judges.idOf(scope)],
    );
  }

  async sheet(scope: TaskScope, id: string): Promise<BallotSheet> {
    const ballot = await this.handed(scope, id);
    return { id, mine: ballot.mine, sequence: ballot.sequence, ...(await this.formOf(scope, ballot)) };
  }

  /** A long text takes longer to read than a lease lasts. */
  async hold(scope: TaskScope, id: string): Promise<void> {
    await this.renew(scope, await this.handed(scope, id));
  }

  async vote(scope: TaskScope, id: string, vote: NewVote): Promise<SavedVote> {
    const ballot = await this.handed(scope, id);
    const answers = checkedAnswers((await this.formOf(scope, ballot)).fields, vote.answers);
    // A judge whose lease ran out still counts where nobody has taken their place.
    if (ballot.mine === null) await this.renew(scope, ballot);
    const judgment = { ...vote, item: id, label: 'voted' as const, answers };
    const [saved] = await this.intake.receive(scope, await this.judges.idOf(scope), [judgment]);
    return found(saved);
  }

  private async renew(scope: TaskScope, { question }: BallotRow): Promise<void> {
    if (!scope.task.judgingEnded) await this.assignments.take(scope.task, await this.judges.idOf(scope), question);
  }

  /** A lease outlives its slots, as the trace of what the judge was shown. */
  private async handed(scope: TaskScope, id: string): Promise<BallotRow> {
    const [ballot] = await rows<BallotRow>(
      this.dataSource.manager,
      `SELECT question, runs::text[], answers AS mine, coalesce(sequence, 0)::float8 AS sequence
       FROM items i LEFT JOIN LATERAL (
         SELECT answers, sequence FROM counted_judgments WHERE item_id = i.id AND judge_id = $3
         ORDER BY sequence DESC, serial DESC LIMIT 1) AS latest ON true
       WHERE task_id = $1 AND id = $2 AND runs IS NOT NULL
         AND (answers IS NOT NULL OR EXISTS (SELECT FROM leases WHERE task_id = $1 AND question = i.question AND judge_id = $3))`,
      [scope.task.id, id, await this.judges.idOf(scope)],
    );
    return found(ballot);
  }

  private async formOf(scope: TaskScope, ballot: BallotRow): Promise<BallotForm & Pick<BallotSheet, 'question'>> {
    const question = await this.sheets.question(scope.task, ballot.question);
    const given = await rows<RunResponse & { run: string }>(
      this.dataSource.manager,
      `SELECT run_id AS run, ${RESPONSE_COLUMNS} FROM responses WHERE run_id = ANY ($1) AND question = $2 AND rank = 1`,
      [ballot.runs, question.id],
    );
    const responses = ballot.runs.map((id) => given.find(({ run }) => run === id));
    const rules = found(kindOf(scope.task.kind).ballots);
    const cited = await this.corpora.documents(scope.task.corpusId, rules.cited?.(question, responses) ?? []);
    const documents = new Map(cited.map((document) => [document.id, document]));
    const form = rules.form(setupOf(scope), question, responses, documents);
    return { ...form, question: { id: question.id, text: question.text } };
  }
}
