import { createHash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import type { ValuedTask } from '../../evaluation/judged-task.js';
import type { BaseJudgment } from '../../evaluation/judging.js';
import { aggregatesOf, leadScore } from '../../evaluation/leaderboard.js';
import type { RunInput, Score } from '../../evaluation/scores.js';
import { boardSetupOf, type GradedRun, publicQuestionsOf, runsOnBoard } from '../../graders/board-items.js';
import { boardLabelsOf } from '../../graders/board-labels.store.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { kindOf, scoresOf, valuesOf } from '../../kinds/index.js';
import { responsesOfRun } from '../../runs/runs.service.js';
import type { BoardSource } from './board-source.js';
import type { ScoredBoardRun } from './board.store.js';

const RESPONSES_AT_ONCE = 50_000;

function inGroups(runs: readonly GradedRun[]): GradedRun[][] {
  const largest = runs.reduce((most, { responses }) => Math.max(most, responses), 1);
  const size = Math.ceil(RESPONSES_AT_ONCE / largest);
  return Array.from({ length: Math.ceil(runs.length / size) }, (_, at) => runs.slice(at * size, (at + 1) * size));
}

/** A run's interval is kept for as long as its scores stay the same. */
const versionOf = (scores: readonly Score[]): number =>
  createHash('sha256').update(JSON.stringify(scores)).digest().readUIntBE(0, 6);

/**
 * Scores a board's runs from its grader's labels, and from no person's. All are scored again each time: a label that
 * one run brought can change a list's size, or a topic's relevant documents, for the others.
 */
export async function gradedSource(manager: EntityManager, ref: TaskRef, grader: string): Promise<BoardSource> {
  const { task } = ref;
  const type = itemTypeOf(task);
  const setup = boardSetupOf(ref);
  const questions = await publicQuestionsOf(manager, task);
  const asked = new Set(questions.map(({ id }) => id));
  const labels = (await boardLabelsOf(manager, task.id, grader)).filter(({ question }) => asked.has(question));
  const verdicts = labels.map(({ question, runs, content, label }): BaseJudgment => {
    const item = { question, runs, ...content };
    return { ...type.valueOfLabel(label, setup.rules), item, judge: null, role: 'verdict' };
  });

  async function valuesOfRuns(group: readonly { id: string }[]): Promise<ValuedTask> {
    const runs: RunInput[] = [];
    for (const run of group) {
      const responses = (await responsesOfRun(manager, run)).filter(({ question }) => asked.has(question));
      // As a later run, it changes nothing for those that happen to be in its group.
      runs.push({ id: run.id, responses, later: true });
    }
    const judgments = verdicts.filter(
      ({ item }) => item.runs?.every((id) => runs.some((run) => run.id === id)) ?? true,
    );
    return valuesOf(task.kind, kindOf(task.kind).judge({ setup, questions, runs, judgments }), setup);
  }

  const scores = new Map<string, Score[]>();
  const runs: ScoredBoardRun[] = [];
  for (const group of inGroups(await runsOnBoard(manager, task))) {
    const { measures, runs: scored } = scoresOf(task.kind, await valuesOfRuns(group), setup);
    for (const run of group) {
      const own = aggregatesOf(scored.find(({ id }) => id === run.id)?.scores ?? [], measures);
      const lead = leadScore(own, measures, setup.rules)?.value ?? null;
      scores.set(run.id, own);
      if (lead !== null) runs.push({ ...run, lead, scoresVersion: versionOf(own) });
    }
  }
  return { setup, runs, scoresOf: () => Promise.resolve(scores), valuesOf: valuesOfRuns };
}
