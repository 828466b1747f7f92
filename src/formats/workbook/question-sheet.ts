import { groupBy } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import type { QuestionScore } from '../../evaluation/scores.js';
import type { RunReport, TaskReport } from './report.js';
import { boundColumns, inReadingOrder, isOpen, repeatsStrictScore, widthFor, type ColumnOf } from './score-columns.js';
import { TYPE_NAMES, WORDS } from './wording.js';
import type { Cell, Sheet } from './write-sheets.js';

interface Row {
  question: TaskReport['questions'][number];
  run: RunReport;
  scores: readonly QuestionScore[];
}

function scoreColumns(task: TaskReport, language: Language): ColumnOf<Row>[] {
  const all = task.runs.flatMap((run) => run.byQuestion).filter((score) => !repeatsStrictScore(score));
  const series = [...groupBy(all, ({ unit, measure }) => `${unit} ${measure}`).values()].flatMap((scores) =>
    scores.slice(0, 1).map(({ unit, measure }) => ({ unit, measure, subset: 'all', open: scores.some(isOpen) })),
  );
  return inReadingOrder(series, task.units).flatMap((one) =>
    boundColumns<Row>(one, one.open, language, ({ scores }) =>
      scores.find(({ unit, measure }) => unit === one.unit && measure === one.measure),
    ),
  );
}

function* rowsOf(task: TaskReport, columns: readonly ColumnOf<Row>[]): Generator<Cell[]> {
  const runs = task.runs.map((run) => ({ run, byQuestion: groupBy(run.byQuestion, ({ question }) => question) }));
  for (const question of task.questions) {
    for (const { run, byQuestion } of runs) {
      const scores = byQuestion.get(question.id);
      if (scores) yield columns.map((column) => column.cell({ question, run, scores }));
    }
  }
}

/** One row for each question and run, so that a filter shows either one run or one question. */
export function questionSheet(name: string, task: TaskReport, language: Language): Sheet {
  const ids = task.questions.map(({ id }) => id);
  const columns: ColumnOf<Row>[] = [
    { header: WORDS.question[language], width: widthFor(ids), cell: ({ question }) => question.id },
    { header: WORDS.type[language], width: 12, cell: ({ question }) => TYPE_NAMES[question.type][language] },
    { header: WORDS.text[language], width: 60, wrap: true, cell: ({ question }) => question.text },
    { header: WORDS.team[language], width: widthFor(task.runs.map((run) => run.team)), cell: ({ run }) => run.team },
    { header: WORDS.run[language], width: widthFor(task.runs.map((run) => run.name)), cell: ({ run }) => run.name },
    ...scoreColumns(task, language),
  ];
  return { name, columns, frozenColumns: 1, rows: rowsOf(task, columns) };
}
