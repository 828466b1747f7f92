import { groupBy } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { hasTypes } from '../../evaluation/result-layout.js';
import type { QuestionScore } from '../../evaluation/scores.js';
import { bodyOf, Columns, type WorksheetBody, widthFor } from './columns.js';
import type { ExportedRun, ExportedTask } from './exported-results.js';
import { headerOf, isOf, seriesOf } from './series.js';
import { TYPE_NAMES } from './wording.js';

interface Row {
  question: ExportedTask['questions'][number];
  run: ExportedRun;
  scores: readonly QuestionScore[];
}

function* rowsOf(task: ExportedTask): Generator<Row> {
  const runs = task.runs.map((run) => ({ run, byQuestion: groupBy(run.byQuestion, ({ question }) => question) }));
  for (const question of task.questions) {
    for (const { run, byQuestion } of runs) {
      const scores = byQuestion.get(question.id);
      if (scores) yield { question, run, scores };
    }
  }
}

/** One row for each question and run, so that a filter shows either one run or one question. */
export function questionSheet(task: ExportedTask, language: Language): WorksheetBody | null {
  const all = task.runs.flatMap((run) => run.byQuestion);
  if (all.length === 0) return null;
  const make = new Columns<Row>(language);
  const columns = [
    make.text('question', widthFor(task.questions.map(({ id }) => id)), ({ question }) => question.id),
    ...(hasTypes(task.layout) ? [make.text('type', 14, ({ question }) => TYPE_NAMES[question.type][language])] : []),
    make.text('text', 60, ({ question }) => question.text),
    ...make.run(task, ({ run }) => run),
    ...seriesOf(task, ['main']).flatMap((series) => {
      const own = all.filter((score) => isOf(score, series));
      const header = headerOf(task, series, language);
      return own.length === 0 ? [] : make.bounds(header, own, ({ scores }) => scores.find((one) => isOf(one, series)));
    }),
  ];
  return bodyOf(columns, rowsOf(task), 1);
}
