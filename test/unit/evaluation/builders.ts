import { itemsOf } from '../../../src/kinds/qa/scoring/items.js';
import type { Label, Question, RunResponse } from '../../../src/evaluation/model.js';
import type { Judgment } from '../../../src/kinds/qa/item.js';
import { defaultRules, type JudgingRules, type TaskRules, type TaskSetup } from '../../../src/evaluation/rules.js';
import { scoreTask } from '../../../src/kinds/qa/scoring/score-task.js';
import type { ScoringInput, TaskScores } from '../../../src/evaluation/scores.js';

export function setupOf(judging: Partial<JudgingRules> = {}, rules: Partial<TaskRules> = {}): TaskSetup {
  const defaults = defaultRules(true);
  return {
    rules: { ...defaults, ...rules, judging: { ...defaults.judging, ...judging } },
    language: 'en',
    hasDocuments: true,
  };
}

export function question(id: string, fields: Partial<Question> = {}): Question {
  return {
    id,
    text: `Question ${id}?`,
    type: 'factual',
    expectedCount: null,
    answers: ['known'],
    rewordingOf: null,
    withdrawn: null,
    tags: {},
    ...fields,
  };
}

export function list(id: string, expectedCount: number | null, answers = ['a']): Question {
  return question(id, { type: 'list', expectedCount, answers });
}

export function response(id: string, rank: number, fields: Partial<RunResponse> = {}): RunResponse {
  return { question: id, rank, nil: false, document: 'doc', answer: null, passage: null, score: null, ...fields };
}

const MARKS: Record<string, Label | null> = {
  C: 'correct',
  I: 'incorrect',
  X: 'inexact',
  U: 'unsupported',
  '-': 'incorrect',
  '?': null,
};

/**
 * Builds runs and their verdicts from one mark a rank: C, I, X or U is the answer's label, with the passage's after a
 * slash; `-` is wrong, `?` unjudged, `.` an empty rank; a small letter is a correct item of that class.
 */
export function inputOf(questions: Question[], runs: Record<string, string>[], setup = setupOf()): ScoringInput {
  const judgments: Judgment[] = [];
  const responsesOf = (run: number, id: string, marks: string) =>
    marks.split(' ').flatMap((mark, index) => {
      if (mark === '.' || mark === '') return [];
      if (mark === 'NIL') return [response(id, index + 1, { nil: true, document: null })];
      const { type } = questions.find((one) => one.id === id)!;
      const text = `run ${run} rank ${index + 1}`;
      const made = response(id, index + 1, { answer: type === 'yesno' ? 'yes' : text, passage: `about ${text}` });
      const [answerMark, passageMark = answerMark] = mark.split('/');
      for (const item of itemsOf(made, type, setup)) {
        const own = (item.unit === 'answer' ? answerMark : passageMark)!;
        const label = own in MARKS ? MARKS[own] : 'correct';
        if (label) judgments.push({ item, judge: null, role: 'verdict', label, class: own in MARKS ? null : own });
      }
      return [made];
    });
  const built = runs.map((run, n) => ({
    id: `run-${n}`,
    responses: Object.entries(run).flatMap(([id, marks]) => responsesOf(n, id, marks)),
  }));
  return { setup, questions, runs: built, judgments };
}

export function scored(questions: Question[], runs: Record<string, string>[], setup = setupOf()): TaskScores {
  return scoreTask(inputOf(questions, runs, setup));
}

export function find(scores: TaskScores, measure: string, { unit = 'answer', subset = 'all', run = 0 } = {}) {
  return scores.runs[run]!.scores.find((one) => one.measure === measure && one.unit === unit && one.subset === subset)!;
}
