import { meanOf, ratio, sum } from '../../evaluation/collections.js';
import type { ValuedRun, ValuedTask } from '../../evaluation/judged-task.js';
import { MRR, RETRIEVAL_MEASURES, type RetrievalMeasure } from '../../evaluation/retrieval/measures.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { QuestionScore, RunScores, Score, TaskScores } from '../../evaluation/scores.js';
import type { Subset } from '../../evaluation/subsets.js';
import { questionsOf, subsetsAmong } from '../plain/scores.js';
import type { Topic } from './judge.js';
import { MEASURES } from './measures.js';
import { noticesOf } from './notices.js';
import { poolDepth } from './settings.js';
import type { RankingValue } from './value.js';

/** One run on one topic, in one measure. */
interface Point {
  question: string;
  value: number;
  upper: number;
  provisional: boolean;
  /** How many documents the measure looks at, and how many of them are judged. */
  seen: number;
  judged: number;
}

/**
 * A document without a verdict is not relevant. While a topic's pool is open, any such document of the run may still
 * get one, at any rank, since another run may have put it in the pool. That can only raise the reciprocal rank, which is
 * therefore a range. The other measures divide by all that is relevant, so a verdict on a document that the run does
 * not even give can lower them: they are provisional.
 */
function pointOf(measure: RetrievalMeasure, topic: Topic, ranking: RankingValue, run: ValuedRun, depth: number): Point {
  const { length, gap, judged } = ranking;
  const ideal = (run.later && topic.laterIdeal) || topic.ideal;
  const hits = ranking.hits.map(([rank, grade]) => ({ rank, grade }));
  const value = ideal.length > 0 ? measure.of({ hits, ideal }) : 0;
  // A later or a disqualified run does not open the pool, and may still lack verdicts of its own.
  const isOpen = length > 0 && (topic.isOpen || (gap !== null && gap <= depth));
  return {
    question: topic.question.id,
    value,
    upper: isOpen && measure === MRR && gap !== null ? Math.max(value, 1 / gap) : value,
    provisional: isOpen && measure !== MRR,
    seen: Math.min(length, measure.depth),
    judged: judged[RETRIEVAL_MEASURES.indexOf(measure)] ?? 0,
  };
}

function meanScore(points: readonly Point[]): Omit<Score, 'unit' | 'measure' | 'subset'> {
  return {
    value: meanOf(points, ({ value }) => value),
    upper: meanOf(points, ({ upper }) => upper),
    questions: points.length,
    judgedShare: ratio(
      sum(points, ({ judged }) => judged),
      sum(points, ({ seen }) => seen),
    ),
    provisional: points.some(({ provisional }) => provisional),
  };
}

function scoreRun(
  run: ValuedRun<RankingValue>,
  topics: readonly Topic[],
  subsets: Subset[],
  setup: TaskSetup,
): RunScores {
  const depth = poolDepth(setup);
  const scores: Score[] = [];
  const byQuestion: QuestionScore[] = [];
  for (const { formula, role } of MEASURES) {
    const series = { unit: 'document', measure: formula.name } as const;
    const points = topics.map((topic, at) => pointOf(formula, topic, run.values[at] as RankingValue, run, depth));
    const pointsIn = ({ places }: Subset): Point[] => places.map((at) => points[at] as Point);
    for (const subset of subsets) scores.push({ ...series, subset: subset.name, ...meanScore(pointsIn(subset)) });
    if (role !== 'main' && formula.name !== setup.rules.measure) continue;
    for (const { question, value, upper } of pointsIn(subsets[0] as Subset)) {
      byQuestion.push({ ...series, question, value, upper });
    }
  }
  return { id: run.id, scores, byQuestion };
}

/** As `trec_eval -c`: means over the topics of the qrels. A topic whose pool is open is about to be one. */
export function score(task: ValuedTask<Topic, RankingValue>, setup: TaskSetup): TaskScores {
  const topics = task.questions;
  const counted = topics.flatMap(({ hasVerdicts, isOpen }, at) => (hasVerdicts || isOpen ? at : []));
  const subsets = subsetsAmong(questionsOf(task), counted);
  return {
    measures: MEASURES.map(({ formula, ...info }) => ({ name: formula.name, ...info })),
    runs: task.runs.map((run) => scoreRun(run, topics, subsets, setup)),
    notices: noticesOf(topics, setup),
  };
}
