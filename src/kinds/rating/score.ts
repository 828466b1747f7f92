import { meanOf, ratio, sum } from '../../evaluation/collections.js';
import type { JudgedQuestion, ValuedRun, ValuedTask } from '../../evaluation/judged-task.js';
import { both } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { MeasureInfo, QuestionScore, RunScores, Score, TaskScores } from '../../evaluation/scores.js';
import type { Subset } from '../../evaluation/subsets.js';
import type { GradedResponse } from '../graded/judge.js';
import { questionsOf, subsetsAmong } from '../plain/scores.js';
import { type Criterion, type Ends, endsOf, haveSameEnds } from './criteria.js';
import { criteriaIn } from './settings.js';

/** The verdict on each criterion, in their order, or null while there is none. Null stands for no answer. */
export type RatingValue = (number | null)[] | null;

export const RATING = 'rating';
const RESCALED = 'rating_rescaled';
const CRITERION_TAG = 'criterion';

export const subsetOf = ({ name }: Criterion): string => `${CRITERION_TAG}=${name}`;

export function valueOf([first]: readonly GradedResponse[]): RatingValue {
  if (!first || first.response.answer === null) return null;
  return first.grades.map(([, grade]) => (grade === null ? null : Number(grade)));
}

function measuresFor(criteria: readonly Criterion[]): MeasureInfo[] {
  const ends = criteria.map(endsOf);
  return [
    {
      name: RATING,
      role: 'main',
      title: both('Rating', 'Note'),
      definition: both(
        'The mean verdict, over the questions and the criteria, in the numbers of their options. An unanswered question gets the lowest option.',
        'Le verdict moyen, sur les questions et les critères, dans les nombres de leurs options. Une question sans réponse reçoit l’option la plus basse.',
      ),
      span: { from: meanOf(ends, ([lowest]) => lowest) ?? 0, to: meanOf(ends, ([, highest]) => highest) ?? 1 },
    },
    {
      name: RESCALED,
      role: haveSameEnds(criteria) ? 'other' : 'headline',
      title: both('Rating, 0 to 1', 'Note, de 0 à 1'),
      definition: both(
        'The same, with each criterion’s lowest option worth 0 and its highest 1, so that all criteria weigh the same.',
        'De même, l’option la plus basse de chaque critère valant 0 et la plus haute 1 : tous les critères pèsent autant.',
      ),
    },
  ];
}

/** What an answer has on one criterion, or on several. */
interface Point {
  value: number;
  upper: number;
  asked: number;
  judged: number;
}

function pointOf(value: RatingValue, at: number, [lowest, highest]: Ends): Point {
  if (value === null) return { value: lowest, upper: lowest, asked: 0, judged: 0 };
  const verdict = value[at] ?? null;
  return { value: verdict ?? lowest, upper: verdict ?? highest, asked: 1, judged: Number(verdict !== null) };
}

function rescaled(point: Point, [lowest, highest]: Ends): Point {
  const share = (number: number): number => (number - lowest) / (highest - lowest);
  return { ...point, value: share(point.value), upper: share(point.upper) };
}

function meanPoint(points: readonly Point[]): Point {
  return {
    value: meanOf(points, ({ value }) => value) ?? 0,
    upper: meanOf(points, ({ upper }) => upper) ?? 0,
    asked: sum(points, ({ asked }) => asked),
    judged: sum(points, ({ judged }) => judged),
  };
}

/** `points` has one for each question. */
function scoreOf(measure: string, subset: string, points: readonly Point[]): Score {
  const { value, upper, asked, judged } = meanPoint(points);
  const figures = points.length > 0 ? { value, upper } : { value: null, upper: null };
  const about = { questions: points.length, judgedShare: ratio(judged, asked), provisional: false };
  return { unit: 'answer', measure, subset, ...figures, ...about };
}

interface Plan {
  criteria: Criterion[];
  questions: Question[];
  subsets: Subset[];
  /** The measures that are given question by question, and so get intervals and tests. */
  tested: string[];
}

function scoreRun({ id, values }: ValuedRun<RatingValue>, { criteria, questions, subsets, tested }: Plan): RunScores {
  const scores: Score[] = [];
  const byQuestion: QuestionScore[] = [];
  for (const measure of [RATING, RESCALED]) {
    const byCriterion = criteria.map(endsOf).map((ends, at) => {
      const points = values.map((value) => pointOf(value, at, ends));
      return measure === RESCALED ? points.map((point) => rescaled(point, ends)) : points;
    });
    const overall = values.map((_, place) => meanPoint(byCriterion.map((points) => points[place] as Point)));
    const among = (places: number[]): Point[] => places.map((place) => overall[place] as Point);
    scores.push(
      scoreOf(measure, 'all', overall),
      ...criteria.map((criterion, at) => scoreOf(measure, subsetOf(criterion), byCriterion[at] ?? [])),
      ...subsets.map(({ name, places }) => scoreOf(measure, name, among(places))),
    );
    if (!tested.includes(measure)) continue;
    for (const [place, { value, upper }] of overall.entries()) {
      byQuestion.push({ question: (questions[place] as Question).id, unit: 'answer', measure, value, upper });
    }
  }
  return { id, scores, byQuestion };
}

export function score(task: ValuedTask<JudgedQuestion, RatingValue>, { rules }: TaskSetup): TaskScores {
  const criteria = criteriaIn(rules);
  const questions = questionsOf(task);
  // A column of the questions that had this name would pass for a criterion, which everyone may see.
  const [, ...subsets] = subsetsAmong(questions, [...questions.keys()], [CRITERION_TAG]);
  const plan = { criteria, questions, subsets, tested: [RATING, rules.measure ?? RATING] };
  return {
    measures: measuresFor(criteria),
    runs: task.runs.map((run) => scoreRun(run, plan)),
    notices: [],
    openTags: [CRITERION_TAG],
  };
}
