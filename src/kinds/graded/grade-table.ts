import { compareCodePoints } from '../../evaluation/collections.js';
import type { ScoringInput } from '../../evaluation/scores.js';
import type { NativeRecord } from '../../formats/native.js';
import type { JudgmentTable, WritingContext } from '../judgment-table.js';
import { type GradedJudgment, gradedKey } from './item.js';
import { readGrades } from './read-grades.js';
import type { GradedRules } from './rules.js';
import { gradedVerdicts } from './verdicts.js';

/** By item, the first name among those of the runs that give it. It is there for the reader's sake alone. */
function runsByItem(graded: GradedRules, { setup, questions, runs = [] }: WritingContext): Map<string, string> {
  const byId = new Map(questions.map((question) => [question.id, question]));
  const names = new Map<string, string>();
  if (!graded.table.columns.includes('run')) return names;
  for (const { name, responses } of runs.toSorted((a, b) => compareCodePoints(b.name, a.name))) {
    for (const response of responses) {
      const question = byId.get(response.question);
      for (const { item } of question ? graded.partsOf(response, question, setup) : [])
        names.set(gradedKey(item), name);
    }
  }
  return names;
}

function rowsOf(graded: GradedRules, judgments: readonly GradedJudgment[], context: WritingContext): NativeRecord[] {
  const runs = runsByItem(graded, context);
  const keyed = judgments.map((judgment) => {
    const key = gradedKey(judgment.item);
    // Adjudications keep their order, since the latest one decides. So do grades, where an audit asks who came first.
    const byName = judgment.role === 'judge' && !context.setup.rules.judging.second;
    return { judgment, key, place: `${key} ${judgment.role} ${byName ? judgment.judge : ''}` };
  });
  return keyed
    .sort((a, b) => compareCodePoints(a.place, b.place))
    .map(({ key, judgment: { item, judge, role, grade, evidence, referred, comment } }) => ({
      question: item.question,
      run: runs.get(key),
      ...graded.table.cellsOf(item),
      judge,
      role,
      label: grade,
      evidence,
      referred: referred || null,
      comment,
    }));
}

function unjudgedRows(graded: GradedRules, input: ScoringInput<GradedJudgment>): NativeRecord[] {
  const { setup, questions, runs, judgments } = input;
  const verdicts = gradedVerdicts(graded, setup.rules, judgments);
  const byId = new Map(questions.filter(({ withdrawn }) => withdrawn === null).map((one) => [one.id, one]));
  const rows = new Map<string, NativeRecord>();
  for (const response of runs.flatMap((run) => (run.later ? run.responses : []))) {
    const question = byId.get(response.question);
    for (const { item, isUnpooled } of question ? graded.partsOf(response, question, setup) : []) {
      if (isUnpooled || verdicts.of(item).label !== null) continue;
      rows.set(gradedKey(item), {
        question: item.question,
        question_text: question?.text,
        ...graded.table.cellsOf(item),
        ...(response.answer !== null && { answer: response.answer }),
        label: '',
      });
    }
  }
  return [...rows.values()];
}

export function gradeTable(graded: GradedRules): JudgmentTable<GradedJudgment> {
  return {
    columns: graded.table.columns,
    toFill: { label: null },
    read: (source, context) => readGrades(graded, source, context),
    write: (judgments, context) => rowsOf(graded, judgments, context),
    unjudged: (input) => unjudgedRows(graded, input),
  };
}
