import { meanOf, ratio, sum } from '../../evaluation/collections.js';
import type { JudgedQuestion, ValuedRun, ValuedTask } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import type { QuestionScore, RunScores, Score, TaskScores } from '../../evaluation/scores.js';
import type { Subset } from '../../evaluation/subsets.js';
import { questionsOf, subsetsAmong } from '../plain/scores.js';
import { LENGTH, type LongformMeasure, MEASURES } from './measures.js';
import { noticesOf } from './notices.js';
import { settingsIn } from './settings.js';
import { type LongformValue, UNJUDGED, worthsOf } from './value.js';

interface Series {
  measure: LongformMeasure;
  /** The first is `all`. */
  subsets: Subset[];
  /** Only these are given question by question. */
  isMain: boolean;
}

/** Without any nugget, the citations rank the runs. */
function measuresFor(questions: readonly Question[], rules: TaskRules): LongformMeasure[] {
  const { citations } = settingsIn(rules);
  const isJudged = ({ reads }: LongformMeasure): boolean =>
    reads === 'nuggets' || citations === 'all' || reads === citations;
  const judged = MEASURES.filter(isJudged);
  if (questions.length === 0 || questions.some(({ nuggets }) => nuggets)) return judged;
  return judged.toSorted((a, b) => Number(a.reads === 'nuggets') - Number(b.reads === 'nuggets'));
}

/** The marks of an answer that a measure reads. */
function marksFor({ reads }: LongformMeasure, value: LongformValue): string {
  if (!value) return '';
  const [nuggets, sentences] = value;
  if (reads === 'nuggets') return nuggets;
  return sentences.map((marks) => (reads === 'first' ? marks.slice(0, 1) : marks)).join('');
}

function lengthScore(values: readonly LongformValue[]): Score {
  const answers = values.filter((value) => value !== null);
  const value = meanOf(answers, ([, , , words]) => words);
  const figures = { value, upper: value, questions: answers.length, judgedShare: null, provisional: false };
  return { unit: 'answer', measure: LENGTH.name, subset: 'all', ...figures };
}

function scoreRun({ id, values }: ValuedRun<LongformValue>, questions: readonly Question[], all: Series[]): RunScores {
  const answersAt = (unjudged: 0 | 1): ReturnType<typeof worthsOf>[] =>
    questions.map(({ nuggets = [] }, at) => worthsOf(values[at] ?? null, nuggets, unjudged));
  const atWorst = answersAt(0);
  const atBest = answersAt(1);
  const scores: Score[] = [];
  const byQuestion: QuestionScore[] = [];
  for (const { measure, subsets, isMain } of all) {
    const series = { unit: 'answer', measure: measure.name } as const;
    const lower = atWorst.map(measure.of);
    const upper = atBest.map(measure.of);
    const marks = values.map((value) => marksFor(measure, value));
    for (const { name, places } of subsets) {
      const given = places.map((at) => marks[at]).join('');
      const judged = sum(given, (mark) => Number(mark !== UNJUDGED));
      scores.push({
        ...series,
        subset: name,
        value: meanOf(places, (at) => lower[at] as number),
        upper: meanOf(places, (at) => upper[at] as number),
        questions: places.length,
        judgedShare: ratio(judged, given.length),
        provisional: false,
      });
    }
    for (const at of isMain ? (subsets[0] as Subset).places : []) {
      const question = (questions[at] as Question).id;
      byQuestion.push({ ...series, question, value: lower[at] as number, upper: upper[at] as number });
    }
  }
  return { id, scores: [...scores, lengthScore(values)], byQuestion };
}

export function score(task: ValuedTask<JudgedQuestion, LongformValue>, setup: TaskSetup): TaskScores {
  const questions = questionsOf(task);
  const measures = measuresFor(questions, setup.rules);
  const places = [...questions.keys()];
  const withNuggets = places.filter((at) => questions[at]?.nuggets);
  const series = measures.map((measure): Series => {
    const isMain = measure.role === 'main' || measure.name === setup.rules.measure;
    const subsets = subsetsAmong(questions, measure.reads === 'nuggets' ? withNuggets : places);
    return { measure, isMain, subsets: isMain || measure.role === 'headline' ? subsets : subsets.slice(0, 1) };
  });
  return {
    measures: [...measures.map(({ reads, of, ...info }) => info), LENGTH],
    runs: task.runs.map((run) => scoreRun(run, questions, series)),
    notices: noticesOf(questions, setup),
  };
}
