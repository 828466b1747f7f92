import type { BaseJudgment } from '../evaluation/judging.js';
import type { ModelLabel } from '../evaluation/model-labels.js';
import type { Question } from '../evaluation/model.js';
import { DEFAULT_KIND, KIND_IDS } from '../evaluation/rules.js';
import type { Kinds, readCampaignFile } from '../formats/campaign-file.js';
import { namesCorpus } from '../formats/campaign/external-corpus.js';
import { type NativeForm, writeTable } from '../formats/native.js';
import { hasErrors, type Problem, type Read } from '../formats/problem.js';
import type { Folder, Source } from '../formats/source.js';
import { TASK_TABLES, type TaskTables } from '../formats/task-tables.js';
import { hasUnits, kindOf, takesImages } from './index.js';
import type { Judged, TableContext } from './judgment-table.js';
import type { QuestionContext, TaskKind } from './kind.js';
import { KIND_PROBLEMS } from './messages.js';
import { modelRows } from './model-rows.js';
import { faultOfMeasure } from './ranking-measure.js';
import { faultOfReleased, missingColumns } from './released-columns.js';
import { faultOfSecond } from './second-rules.js';
import { checkSettings, withSettings } from './settings.js';

const KINDS: Kinds = {
  needsQuestions: (kind) => !KIND_IDS.some((id) => id === kind && kindOf(id).takesAnyFile),
  defaults(written, report) {
    const kind = kindOf(written.kind ?? DEFAULT_KIND);
    const rules = kind.defaultRules(namesCorpus(written));
    const { settings, faults } = checkSettings(kind, written.settings ?? {});
    for (const { path, finding } of faults) report(finding, ['settings', ...path]);
    if (written.images !== undefined && !takesImages(kind)) report(KIND_PROBLEMS['file-not-used'](kind.id), ['images']);
    if (!hasUnits(kind, written.units ?? [])) report(KIND_PROBLEMS['no-passages'](kind.id), ['units']);
    return withSettings(rules, settings);
  },
  check({ kind, rules }, report) {
    const fault = faultOfMeasure(kind, rules);
    if (fault) report(fault, ['measure']);
    const secret = faultOfReleased(rules);
    if (secret) report(secret, ['released']);
    const second = faultOfSecond(kind, rules);
    if (second) report(second, ['judging', second.key]);
  },
};

/** Reads campaign.yaml, with each task's rules as its kind wants them. */
export async function readCampaign(folder: Folder): ReturnType<typeof readCampaignFile> {
  // Scoring loose files needs no YAML, which is slow to load.
  const campaignFile = await import('../formats/campaign-file.js');
  return campaignFile.readCampaignFile(folder, KINDS);
}

const notUsed = (kind: TaskKind, { name }: Source): Problem => ({
  ...KIND_PROBLEMS['file-not-used'](kind.id),
  file: name,
  line: null,
  column: null,
});

export async function readTaskQuestions(
  kind: TaskKind,
  source: Source,
  setup: QuestionContext,
  tables: TaskTables<Source>,
): Read<{ questions: Question[] }> {
  const read = await kind.readQuestions(source, setup);
  if (hasErrors(read.problems)) return read;
  for (const name of missingColumns(setup.rules, read.questions)) {
    read.problems.push({
      ...KIND_PROBLEMS['released-column-missing'](name),
      file: source.name,
      line: null,
      column: null,
    });
  }
  let { questions, problems } = read;
  for (const name of TASK_TABLES) {
    const table = tables[name];
    if (!table) continue;
    const completed = kind.questionTables?.names.includes(name)
      ? await kind.questionTables.apply(questions, [table])
      : { questions, problems: [notUsed(kind, table)] };
    questions = completed.questions;
    problems = [...problems, ...completed.problems];
  }
  return { questions, problems };
}

/** A task's file of judgments. */
export async function readJudged(kind: TaskKind, source: Source, context: TableContext): Read<Judged> {
  if (!kind.itemType) return { judgments: [], modelLabels: [], problems: [notUsed(kind, source)] };
  return kind.itemType.table.read(source, context);
}

export function writeJudged(
  { itemType }: TaskKind,
  judgments: readonly BaseJudgment[],
  { setup, questions }: Pick<TableContext, 'setup' | 'questions'>,
  form: NativeForm = 'jsonl',
  modelLabels: readonly ModelLabel[] = [],
): string {
  const table = itemType?.table;
  const context = { setup, questions };
  const rows = table ? [...table.write(judgments, context), ...modelRows(table, modelLabels, context)] : [];
  return writeTable(rows, [], form);
}
