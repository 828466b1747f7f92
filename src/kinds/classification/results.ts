import { memoize, memoizeWeakly, ratio } from '../../evaluation/collections.js';
import { FROM_COUNTS, LABEL_FORMULAS, type LabelFormula, labelScore } from '../../evaluation/label-scores.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { lazyRunScores, type MeasureInfo, type QuestionScore, type TaskScores } from '../../evaluation/scores.js';
import { type Subset, sumAt } from '../../evaluation/subsets.js';
import { ScoreCollector, subsetsAmong } from '../plain/scores.js';
import { CLAIM_LABELS, OPTIONS_COLUMN, placeIn } from './labels.js';
import { Marker, type Marks, type Places, type Task } from './marker.js';
import { measuresFor, OVERLAP, TWO_WAY } from './measures.js';

interface Series {
  name: string;
  /** Unless it is a mean. */
  formula?: LabelFormula;
  /** The first is `all`. */
  subsets: Subset[];
  /** Only these are given question by question. */
  isMain: boolean;
}

const isDecidable = ({ answers }: Question): boolean => placeIn(CLAIM_LABELS, answers[0] ?? '') < 2;

/** What each question adds to a mean. An overlap of 1 is the exact set. */
const pointsIn = (name: string, { overlaps }: Marks): Float64Array =>
  name === OVERLAP.name ? overlaps : overlaps.map(Math.floor);

function scoresOfRun(id: string, marks: Marks, series: readonly Series[], marker: Marker): ScoreCollector {
  const collector = new ScoreCollector(id);
  const countsIn = memoize(({ places }: Subset) => marker.countsOf(marks, places));
  for (const { name, formula, subsets } of series) {
    const points = formula ? null : pointsIn(name, marks);
    for (const subset of subsets) {
      const { length } = subset.places;
      const mean = points && ratio(sumAt(points, subset.places), length);
      collector.set(name, subset.name, formula && length > 0 ? FROM_COUNTS[formula](countsIn(subset)) : mean, length);
    }
  }
  return collector;
}

type Part = Pick<QuestionScore, 'value' | 'upper' | 'labels'>;

/** Makes what gives a question's part in a measure, by its place. */
function partsIn({ name, formula }: Series, marks: Marks, marker: Marker): (at: number) => Part {
  if (!formula) {
    const points = pointsIn(name, marks);
    return (at) => ({ value: points[at] as number, upper: points[at] as number });
  }
  const labelsAt = (places: Places): string[] => places.map((place) => marker.labels[place] as string);
  // Questions with one label share their lists, and so their part.
  const partOf = memoize((right: Places) =>
    memoize((given: Places): Part => {
      const labels = { formula, right: labelsAt(right), given: labelsAt(given) };
      const value = labelScore(formula, [labels]);
      return { value, upper: value, labels };
    }),
  );
  return (at) => partOf(marks.right[at] as Places)(marks.given[at] as Places);
}

function byQuestion(series: Series, partAt: (at: number) => Part, questions: readonly Question[]): QuestionScore[] {
  return (series.subsets[0] as Subset).places.map((at) => ({
    question: (questions[at] as Question).id,
    unit: 'answer',
    measure: series.name,
    ...partAt(at),
  }));
}

/** What is the same for all the runs of a task. */
interface Plan {
  questions: Question[];
  marker: Marker;
  measures: MeasureInfo[];
  series: Series[];
}

function makePlan(judged: Task['questions'], rules: TaskRules): Plan {
  const questions = judged.map(({ question }) => question);
  const marker = new Marker(questions, rules);
  const { labels, takesSets } = marker;
  const checksClaims =
    labels.length === CLAIM_LABELS.length && labels.every((label) => placeIn(CLAIM_LABELS, label) >= 0);
  const measures = measuresFor({ takesSets, checksClaims });
  const all = [...questions.keys()];
  const subsetsOf = (places: number[]): Subset[] => subsetsAmong(questions, places, [OPTIONS_COLUMN]);
  const ofAll = subsetsOf(all);
  const series = measures.map(({ name, role }): Series => {
    const isMain = role === 'main' || name === rules.measure;
    const subsets =
      name === TWO_WAY.name ? subsetsOf(all.filter((at) => isDecidable(questions[at] as Question))) : ofAll;
    const formula = LABEL_FORMULAS.find((one) => one === name);
    return { name, formula, isMain, subsets: isMain || role === 'headline' ? subsets : subsets.slice(0, 1) };
  });
  return { questions, marker, measures, series };
}

/** A large task is scored a few runs at a time. */
const planFor = memoizeWeakly((judged: Task['questions']) =>
  memoizeWeakly((rules: TaskRules) => makePlan(judged, rules)),
);

export function score(task: Task, { rules }: TaskSetup): TaskScores {
  const { questions, marker, measures, series } = planFor(task.questions)(rules);
  const runs = task.runs.map(({ id, values }) =>
    lazyRunScores(id, scoresOfRun(id, marker.marksOf(values), series, marker).scores, () => {
      const marks = marker.marksOf(values);
      return series
        .filter(({ isMain }) => isMain)
        .flatMap((one) => byQuestion(one, partsIn(one, marks, marker), questions));
    }),
  );
  return { measures, runs, notices: [] };
}
