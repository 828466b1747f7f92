import { explainer, type Explanation } from '../../kinds/qa/scoring/explain.js';
import { itemKey } from '../../evaluation/keys.js';
import type { Language } from '../../evaluation/language.js';
import type { Judgment } from '../../evaluation/model.js';
import { bodyOf, Columns, type WorksheetBody, widthFor } from './columns.js';
import type { ExportedJudgments, ExportedTask } from './report.js';
import { hasLabels, runLabel } from './series.js';
import type { JudgeNamer } from './statistics-sheets.js';
import { GROUND_NAMES, LABEL_NAMES, UNIT_NAMES } from './wording.js';

type Row = Explanation<Judgment> & { runs: Set<string> };

/** An item is spelled as these runs spell it, and never as a rival does. Later runs have no part in the results. */
function* rowsOf({ setup, questions, runs, judgments }: ExportedJudgments): Generator<Row> {
  for (const { question } of questions) {
    const official = (judgments.get(question.id) ?? []).filter(({ later }) => !later);
    const explain = explainer(setup, question, official);
    const rows = new Map<string, Row>();
    for (const run of runs.filter(({ later }) => !later)) {
      for (const explained of (run.byQuestion.get(question.id) ?? []).flatMap(({ response }) => explain(response))) {
        const key = itemKey(explained.item, question.type);
        const row = rows.get(key) ?? { ...explained, runs: new Set() };
        rows.set(key, row).get(key)?.runs.add(run.id);
      }
    }
    yield* rows.values();
  }
}

/** One row for each item, however many runs gave it and judges labelled it. */
export function judgmentsSheet(task: ExportedTask, language: Language, nameOf: JudgeNamer): WorksheetBody | null {
  const { judged } = task;
  if (!hasLabels(task) || !judged?.runs.some(({ later }) => !later)) return null;
  const labelsBy =
    (role: Judgment['role']) =>
    (row: Row): string | null =>
      row.labels
        .filter((one) => one.role === role)
        .map(({ judge, label }) => [...(judge ? [nameOf(judge)] : []), LABEL_NAMES[label][language]].join(' · '))
        .join('\n') || null;
  const make = new Columns<Row>(language);
  const hasPassages = task.units.includes('passage') || judged.setup.hasDocuments;
  const hasClasses = judged.showsClasses && task.questions.some(({ type }) => type === 'list');
  const columns = [
    make.text('question', widthFor(task.questions.map(({ id }) => id)), ({ item }) => item.question),
    make.text('unit', 13, ({ item }) => UNIT_NAMES[item.unit][language]),
    judged.setup.hasDocuments && make.text('document', 18, ({ item }) => item.document),
    make.text('answer', hasPassages ? 28 : 60, ({ item }) => item.answer),
    hasPassages && make.text('passage', 60, ({ item }) => item.passage),
    make.text('verdict', 16, ({ verdict }) => verdict.label && LABEL_NAMES[verdict.label][language]),
    make.text(
      'ground',
      22,
      ({ verdict }) => GROUND_NAMES[verdict.source ?? (verdict.dispute ? 'disputed' : 'awaiting')][language],
    ),
    make.text('labels', 26, labelsBy('judge')),
    make.text('adjudication', 22, labelsBy('adjudicator')),
    hasClasses && make.text('class', 20, ({ verdict }) => verdict.class),
    make.text('runs', 36, ({ runs }) => [...runs].map((id) => runLabel(task, id)).join(', ')),
  ];
  return bodyOf(
    columns.filter((column) => column !== false),
    rowsOf(judged),
    1,
  );
}
