import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { sum } from '../evaluation/collections.js';
import { Config } from '../platform/config.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { unsureQuestions, type WantedQuestion, wantedQuestions } from './counts/outlook.js';
import type { JudgeStatus } from './judges.service.js';
import { HOLDS_SLOT, seatParameters, takeSlots } from './assignments.store.js';
import { inSampleOrder } from './sample-order.js';
import { IS_SECONDED, secondParameters } from './second/is-seconded.js';

export type Claim = { state: 'work'; question: string } | { state: 'held' | 'done' };

/**
 * Each item that needs judges, as judge $2 sees it. It has $3 slots, of which those who are no specialists may fill
 * $4; $5 says whether this judge is one. `wanted`: it could still come to them. `free`: it can right now.
 * $6 lists the questions to read. The subqueries keep to the indexes, even when the tables' statistics are old.
 * Where the model $7 is the second judge, nobody gets an item that `awaits_first` label from another. A judge keeps an
 * item that they hold, whatever the model says.
 */
const ITEMS_FOR_JUDGE = `
  SELECT question, position, mine, finished, taken, specialists, awaits_first,
    NOT finished AND labelled < $3 AND ($5 OR mine OR labelled - specialists_done < $4)
      AND ($7::text IS NULL OR labelled <> 1 OR holds OR NOT ${IS_SECONDED}) AS wanted,
    mine OR (taken < $3 AND ($5 OR taken - specialists < $4) AND NOT awaits_first) AS free,
    labelled >= $3 AS complete
  FROM (SELECT id, position FROM questions WHERE task_id = $1 AND id = ANY ($6) AND withdrawn IS NULL) AS q,
  LATERAL (
    SELECT id, question, key_hash, runs FROM items WHERE task_id = $1 AND question = q.id AND needs_judges OFFSET 0) AS i,
  LATERAL (
    SELECT count(*) FILTER (WHERE a.done) AS labelled,
      count(*) FILTER (WHERE ${HOLDS_SLOT}) AS taken,
      count(*) FILTER (WHERE a.specialist AND a.done) AS specialists_done,
      count(*) FILTER (WHERE a.specialist AND ${HOLDS_SLOT}) AS specialists,
      count(*) FILTER (WHERE a.judge_id = $2) > 0 AS mine,
      $7::text IS NOT NULL AND count(*) FILTER (WHERE a.judge_id = $2 AND ${HOLDS_SLOT}) > 0 AS holds,
      $7::text IS NOT NULL AND count(*) FILTER (WHERE a.done) = 0
        AND count(*) FILTER (WHERE a.judge_id <> $2 AND ${HOLDS_SLOT}) > 0 AS awaits_first,
      count(*) FILTER (WHERE a.judge_id = $2 AND a.done) > 0 AS finished
    FROM assignments a WHERE a.item_id = i.id) AS seats`;

/**
 * Best first: the questions that the judge holds, then those they know. Of the others, those that wait for a specialist
 * if the judge is one, and those begun, so that verdicts come early; last, new items of questions that others know.
 * A question whose first judge is still at work comes after them all, so that its second judge reads it only once.
 */
const OPEN_QUESTIONS = `
  SELECT question AS id, bool_or(wanted AND free) AS free,
    bool_or(awaits_first) AND NOT bool_or(wanted AND mine) AS busy,
    bool_or(wanted AND mine) OR NOT bool_or(awaits_first) AND (bool_or(finished) OR NOT bool_or(complete)) AS early
  FROM (${ITEMS_FOR_JUDGE}) AS item
  GROUP BY question, position HAVING bool_or(wanted)
  ORDER BY bool_or(wanted AND mine) DESC, bool_or(awaits_first), bool_or(finished) DESC, bool_or(complete),
    bool_or($5 AND wanted AND specialists < $3 - $4) DESC, bool_or(taken > 0) DESC, position`;

/**
 * Of the questions $4, those that can come first for judge $2, found without reading the pool: their own, those begun
 * that have no item with all its $3 labels, and the first few that nobody has begun.
 */
const SHORTLIST = `
  WITH begun AS (
    SELECT question, bool_or(judge_id = $2) AS known FROM (
      SELECT question, judge_id FROM leases WHERE task_id = $1
      UNION ALL
      SELECT question, judge_id FROM assignments a JOIN items i ON i.id = a.item_id
      WHERE a.imported AND i.task_id = $1 AND i.question = ANY ($4)
    ) AS seen WHERE question = ANY ($4) GROUP BY question)
  SELECT question AS id FROM begun WHERE known OR (
    SELECT true FROM items i WHERE i.task_id = $1 AND i.question = begun.question AND i.needs_judges
      AND (SELECT count(*) FROM assignments WHERE item_id = i.id AND done) >= $3 LIMIT 1) IS NULL
  UNION ALL (
    SELECT id FROM (
      SELECT id, position FROM questions WHERE task_id = $1 AND withdrawn IS NULL AND id = ANY ($4)
        AND id NOT IN (SELECT question FROM begun) ORDER BY position OFFSET 0) AS q
    WHERE (SELECT true FROM items WHERE task_id = $1 AND question = q.id AND needs_judges LIMIT 1)
    ORDER BY position LIMIT 5)`;

function itemParameters(task: Task, judge: JudgeStatus, questions: readonly string[]): unknown[] {
  return [...seatParameters(task, judge), questions, ...secondParameters(task)];
}

const FEW_QUESTIONS = 5;
/** To read more questions than this from the pool takes longer than to shortlist them. */
const MANY_QUESTIONS = 30;

interface OpenQuestion {
  id: string;
  free: boolean;
  /** Where a model is the second judge: another judge is still giving its first labels. */
  busy: boolean;
  /** False for new items of a question that other judges know: those come last. */
  early: boolean;
}

/** Hands out work a question at a time. Each item has as many slots as the task has judges. */
@Injectable()
export class Assignments {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
  ) {}

  async claim(task: Task, judge: JudgeStatus, skipped: readonly string[]): Promise<Claim> {
    const { unknown, untouched } = await this.survey(task, judge, skipped);
    const waiting = untouched.map(({ id }) => id);
    if (task.rules.sample) return this.claimInOrder(task, judge, [...unknown, ...waiting]);
    const best = waiting.splice(0, FEW_QUESTIONS);
    if (unknown.length > MANY_QUESTIONS) {
      const { judges, second } = task.rules.judging;
      // With a model as second judge, one label may be all that an item gets.
      const parameters = [task.id, judge.id, second === undefined ? judges : 1, unknown];
      const shortlist = await rows<{ id: string }>(this.dataSource.manager, SHORTLIST, parameters);
      const likely = await this.open(task, judge, [...shortlist.map(({ id }) => id), ...best]);
      const early = likely.filter((question) => question.early);
      const first = await this.takeFirst(task, judge, early);
      if (first) return first;
    }
    // A further round is only needed when other judges have just taken the best questions.
    let isHeld = false;
    for (let among = [...unknown, ...best]; among.length > 0; among = waiting.splice(0, FEW_QUESTIONS)) {
      const candidates = await this.open(task, judge, among);
      const claim = await this.takeFirst(task, judge, candidates);
      if (claim) return claim;
      isHeld ||= candidates.length > 0;
    }
    return { state: isHeld ? 'held' : 'done' };
  }

  /** Only an unbroken start of a sample's order counts, so nothing else decides which question comes first. */
  private async claimInOrder(task: Task, judge: JudgeStatus, among: readonly string[]): Promise<Claim> {
    const waiting = await inSampleOrder(this.dataSource.manager, task, among);
    let isHeld = false;
    for (let count = FEW_QUESTIONS; waiting.length > 0; count *= 2) {
      const candidates = await this.openInOrder(task, judge, waiting.splice(0, count));
      const claim = await this.takeFirst(task, judge, candidates);
      if (claim) return claim;
      isHeld ||= candidates.length > 0;
    }
    return { state: isHeld ? 'held' : 'done' };
  }

  private async openInOrder(task: Task, judge: JudgeStatus, ordered: readonly string[]): Promise<OpenQuestion[]> {
    const open = new Map((await this.open(task, judge, ordered)).map((question) => [question.id, question]));
    return ordered.flatMap((id) => open.get(id) ?? []).sort((a, b) => Number(a.busy) - Number(b.busy));
  }

  /**
   * The questions that may have work for the judge. Only the pool can tell about the `unknown` ones. The `untouched`
   * ones are as they were counted, and nobody holds them. They come best first.
   */
  private async survey(
    task: Task,
    judge: JudgeStatus,
    skipped: readonly string[],
  ): Promise<{ unknown: string[]; untouched: WantedQuestion[] }> {
    const { manager } = this.dataSource;
    const unsure = await unsureQuestions(manager, task, judge.id);
    const wanted = await wantedQuestions(manager, task, judge, unsure);
    const leased = wanted.filter((question) => question.leased).map(({ id }) => id);
    const left = new Set(skipped);
    return {
      unknown: [...unsure, ...leased].filter((id) => !left.has(id)),
      untouched: wanted.filter((question) => !question.leased && !left.has(question.id)),
    };
  }

  private open(task: Task, judge: JudgeStatus, among: readonly string[]): Promise<OpenQuestion[]> {
    return rows(this.dataSource.manager, OPEN_QUESTIONS, itemParameters(task, judge, among));
  }

  private async takeFirst(task: Task, judge: JudgeStatus, candidates: OpenQuestion[]): Promise<Claim | null> {
    for (const { id, free } of candidates) {
      if (free && (await this.take(task, judge.id, id))) return { state: 'work', question: id };
    }
    return null;
  }

  /** The questions where the judge could take a slot now, best first. It may stop once they have `enough` items. */
  async freeQuestions(task: Task, judge: JudgeStatus, enough: number): Promise<string[]> {
    const { unknown: among, untouched } = await this.survey(task, judge, []);
    if (task.rules.sample) return this.freeInOrder(task, judge, among, untouched);
    let items = 0;
    for (const question of untouched) {
      if (items >= enough) break;
      among.push(question.id);
      items += question.items;
    }
    return (await this.open(task, judge, among)).filter(({ free }) => free).map(({ id }) => id);
  }

  private async freeInOrder(
    task: Task,
    judge: JudgeStatus,
    unknown: readonly string[],
    untouched: readonly WantedQuestion[],
  ): Promise<string[]> {
    const free = (await this.open(task, judge, unknown)).filter((question) => question.free);
    const ids = [...free, ...untouched].map(({ id }) => id);
    return inSampleOrder(this.dataSource.manager, task, ids);
  }

  /** How many items could still come to this judge. */
  async remaining(task: Task, judge: JudgeStatus, unsure: ReadonlySet<string>): Promise<number> {
    const { manager } = this.dataSource;
    const sql = `SELECT count(*)::integer AS items FROM (${ITEMS_FOR_JUDGE}) AS item WHERE wanted`;
    const read = await oneRow<{ items: number }>(manager, sql, itemParameters(task, judge, [...unsure]));
    return read.items + sum(await wantedQuestions(manager, task, judge, unsure), ({ items }) => items);
  }

  /** Leases a question to the judge. Returns whether they have something to label there. */
  take(task: Task, judgeId: string, question: string, seconds = this.leaseSeconds): Promise<boolean> {
    return this.dataSource.transaction((manager) => takeSlots(manager, task, judgeId, question, seconds));
  }

  /** As `take`, for a judge whose labels on these items have just arrived. */
  takeFor(task: Task, judgeId: string, question: string, items: readonly string[]): Promise<boolean> {
    const seconds = this.leaseSeconds;
    return this.dataSource.transaction((manager) => takeSlots(manager, task, judgeId, question, seconds, items));
  }

  get leaseSeconds(): number {
    return this.config.env.PALMARES_LEASE_SECONDS;
  }
}
