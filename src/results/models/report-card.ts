import type { TaskRef } from '../../campaigns/task.entity.js';
import { type Biases, biasesOf, type Gain } from '../../evaluation/analysis/model-bias.js';
import { groupBy, meanOf, ratio } from '../../evaluation/collections.js';
import type { ValuedTask } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import { isRange } from '../../evaluation/ranking.js';
import { merit, type QuestionScore, type RunScores } from '../../evaluation/scores.js';
import { kendallTau } from '../../evaluation/statistics/correlation.js';
import type { Compared } from '../../evaluation/statistics/model-agreement.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { type KindScores, scoresOf } from '../../kinds/index.js';
import { coveringMeasures, officialSeries, scoreOf, type Series } from '../../outputs/workbook/series.js';
import { rows } from '../../platform/database/sql.js';
import type { LiveTask } from '../live-task.js';
import type { RunResults } from '../task-results.js';
import { compareItems, judgesLabelsOn } from './compared-items.js';
import { valuesUnderModel } from './under-model.js';

const QUESTIONS_A_BATCH = 50;

export interface Cell extends Required<Compared> {
  /** How many of its items each question has, in the questions' order. */
  byQuestion: [question: string, items: number][];
}

interface Range {
  value: number;
  upper: number;
}

export interface ComparedScores extends Series {
  runs: { id: string; people: Range; model: Range }[];
  tau: number | null;
  /** The mean of the gaps' sizes. */
  meanError: number | null;
}

/** It names runs and teams by their ids. */
export interface StoredCard {
  cells: Cell[];
  /** By scale, on the items of the cells: the judges' labels, and those that are the verdict. */
  judges: { unit: string; labels: number; accuracy: number | null }[];
  /** The items of the pool, and those that the model labelled. */
  pool: { items: number; labelled: number };
  /** Those on which scores are compared. */
  questions: number;
  scores: ComparedScores[];
  biases: Biases;
}

type ItemFigures = Pick<StoredCard, 'cells' | 'judges' | 'pool'> & { begun: Question[] };

/** `begun` are the questions that people and the model have both judged, or that leave nothing to judge. */
async function tallyItems(live: LiveTask, ref: TaskRef, model: string, all: readonly Question[]): Promise<ItemFigures> {
  const type = itemTypeOf(ref.task);
  const cells = new Map<string, Cell>();
  const judges = new Map<string, { labels: number; equal: number }>();
  const counts = { items: 0, labelled: 0 };
  const begun: Question[] = [];
  for (let start = 0; start < all.length; start += QUESTIONS_A_BATCH) {
    const questions = all.slice(start, start + QUESTIONS_A_BATCH);
    const { pool, labels, items } = await compareItems(live.manager, ref, model, questions);
    const labelled = new Set(labels.map(({ itemId }) => itemId));
    const pools = groupBy(
      pool.filter((item) => item.live),
      ({ question }) => question,
    );
    const byQuestion = groupBy(items, ({ item }) => item.question);
    for (const question of questions) {
      const own = pools.get(question.id) ?? [];
      const compared = byQuestion.get(question.id) ?? [];
      counts.items += own.length;
      counts.labelled += own.filter(({ id }) => labelled.has(id)).length;
      // The key alone does not make a question one that people have begun, unless it leaves them nothing.
      const isBegun = compared.some(({ item }) => item.verdict.source !== 'key');
      if (isBegun || own.every(({ verdict }) => verdict.source === 'key')) begun.push(question);
      for (const { item, compared: onScales } of compared) {
        for (const one of onScales) {
          addTo(cells, one, question.id);
          const given = judgesLabelsOn(type, item, one.unit);
          const tally = judges.get(one.unit) ?? { labels: 0, equal: 0 };
          tally.labels += given.length;
          tally.equal += given.filter((label) => label === one.verdict).length;
          judges.set(one.unit, tally);
        }
      }
    }
  }
  const ofJudges = [...judges].map(([unit, { labels, equal }]) => ({ unit, labels, accuracy: ratio(equal, labels) }));
  return { cells: [...cells.values()], judges: ofJudges, pool: counts, begun };
}

function addTo(cells: Map<string, Cell>, compared: Compared, question: string): void {
  const key = JSON.stringify(compared);
  const cell = cells.get(key) ?? { ...compared, items: 0, byQuestion: [] };
  cells.set(key, cell);
  cell.items += 1;
  const last = cell.byQuestion.at(-1);
  if (last?.[0] === question) last[1] += 1;
  else cell.byQuestion.push([question, 1]);
}

/** Without the organizer's own measures, which no label moves. */
function onlyOn({ questions, runs }: ValuedTask, wanted: readonly Question[]): ValuedTask {
  const ids = new Set(wanted.map(({ id }) => id));
  const isKept = (_: unknown, at: number): boolean => ids.has(questions[at]?.question.id ?? '');
  return {
    questions: questions.filter(isKept),
    runs: runs.map(({ id, values }) => ({ id, values: values.filter(isKept) })),
  };
}

function compareScores(series: Series, people: KindScores, model: KindScores): ComparedScores {
  const rangeOf = (run: RunScores | undefined): Range | null => {
    const { value = null, upper = null } = (run && scoreOf(run, series)) ?? {};
    return value === null ? null : { value, upper: upper ?? value };
  };
  const underModel = new Map(model.runs.map((run) => [run.id, run]));
  const runs = people.runs.flatMap((run) => {
    const ofPeople = rangeOf(run);
    const ofModel = rangeOf(underModel.get(run.id));
    return ofPeople && ofModel ? { id: run.id, people: ofPeople, model: ofModel } : [];
  });
  const tau = kendallTau(runs.map((run) => [run.people.value, run.model.value] as const));
  return { ...series, runs, tau, meanError: meanOf(runs, (run) => Math.abs(run.model.value - run.people.value)) };
}

/** By question, the mean length of a run's answers. */
async function lengthsIn({ manager }: LiveTask, runId: string): Promise<Map<string, number | null>> {
  const sql = `SELECT question, avg(length(coalesce(answer, passage)))::float8 AS length
    FROM responses WHERE run_id = $1 GROUP BY question`;
  const found = await rows<{ question: string; length: number | null }>(manager, sql, [runId]);
  return new Map(found.map(({ question, length }) => [question, length]));
}

async function gainsOf(
  live: LiveTask,
  runs: readonly RunResults[],
  { unit }: Series,
  people: KindScores,
  model: KindScores,
): Promise<Gain[][]> {
  const measures = coveringMeasures(people);
  const meritOf = (one: QuestionScore): number | null =>
    isRange(one)
      ? null
      : merit(
          people.measures.find(({ name }) => name === one.measure),
          one.value,
        );
  const exactIn = ({ runs: scored }: KindScores, id: string): Map<string, number | null> => {
    const parts = scored.find((run) => run.id === id)?.byQuestion ?? [];
    const covering = parts.filter((one) => one.unit === unit && measures.includes(one.measure));
    return new Map(covering.map((one) => [one.question, meritOf(one)]));
  };
  const byQuestion = new Map<string, Gain[]>();
  for (const { id, teamId: team } of runs) {
    const lengths = await lengthsIn(live, id);
    const underModel = exactIn(model, id);
    for (const [question, ofPeople] of exactIn(people, id)) {
      const ofModel = underModel.get(question) ?? null;
      // A question that a run left unanswered gives the model no say.
      if (ofPeople === null || ofModel === null || !lengths.has(question)) continue;
      const gains = byQuestion.get(question) ?? [];
      gains.push({ team, gain: ofModel - ofPeople, length: lengths.get(question) ?? null });
      byQuestion.set(question, gains);
    }
  }
  return [...byQuestion.values()];
}

/** It reads the whole pool, a few questions at a time. */
export async function reportCardOf(live: LiveTask, ref: TaskRef, model: string): Promise<StoredCard> {
  const { ranking, setup } = live;
  const runs = ranking.runs.filter(({ standing }) => standing !== 'later' && standing !== 'disqualified');
  const values = await live.values(runs);
  const questions = values.questions.map(({ question }) => question);
  const { begun, ...figures } = await tallyItems(live, ref, model, questions);

  const people = scoresOf(ranking.kind, onlyOn(values, begun), setup);
  const underModel = scoresOf(ranking.kind, await valuesUnderModel(live, ref, model, begun, runs), setup);
  const series = begun.length === 0 ? [] : officialSeries({ ...people, units: ranking.units });
  const gains = series[0] ? await gainsOf(live, runs, series[0], people, underModel) : [];
  const scores = series.map((one) => compareScores(one, people, underModel));
  return { ...figures, questions: begun.length, scores, biases: biasesOf(gains) };
}
