import type { EntityManager } from 'typeorm';
import { memoize } from '../../evaluation/collections.js';
import type { BaseItem, BaseJudgment } from '../../evaluation/judging.js';
import type { ModelLabel } from '../../evaluation/model-labels.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Advance } from '../../exports/progress.js';
import type { Spool } from '../../formats/archive/spool.js';
import { writeTable } from '../../formats/native.js';
import type { ItemType } from '../../kinds/item-type.js';
import { renameJudges, renameRuns, type WritingContext } from '../../kinds/judgment-table.js';
import { modelRows } from '../../kinds/model-rows.js';
import type { JudgingFacts } from '../../outputs/package/datasheet.js';
import { rows } from '../../platform/database/sql.js';
import type { Detail } from '../../results/detail.js';
import { serialsOn } from '../../scores/judged-questions.store.js';
import type { TaskSnapshot } from './task-snapshot.js';

const QUESTIONS_A_STATEMENT = 100;

async function judgesOn(manager: EntityManager, taskId: string, questionIds: string[]): Promise<string[]> {
  const serials = (await serialsOn(manager, taskId, questionIds)).flatMap((one) => one.serials.official);
  if (serials.length === 0) return [];
  const sql = `SELECT DISTINCT judge_id AS id FROM judgments
    WHERE item_task = $1 AND item_question = ANY ($2) AND serial = ANY ($3::bigint[]) AND judge_id IS NOT NULL`;
  return (await rows<{ id: string }>(manager, sql, [taskId, questionIds, serials])).map(({ id }) => id);
}

/** The numbers follow the judges' ids, whose order decides how their classes are named together. */
export async function judgePseudonyms(tasks: readonly TaskSnapshot[]): Promise<Map<string, string>> {
  const judges = new Set<string>();
  for (const { live, questions } of tasks) {
    for (let start = 0; start < questions.length; start += QUESTIONS_A_STATEMENT) {
      const ids = questions.slice(start, start + QUESTIONS_A_STATEMENT).map(({ id }) => id);
      for (const judge of await judgesOn(live.manager, live.taskId, ids)) judges.add(judge);
    }
  }
  const digits = String(judges.size).length;
  return new Map([...judges].sort().map((id, index) => [id, `judge-${String(index + 1).padStart(digits, '0')}`]));
}

/** One question of a task. */
interface Asked {
  setup: TaskSetup;
  questions: [Question];
  runs: WritingContext['runs'];
}

/** The items of these responses by their identity, each in the first of its spellings. */
function sharedSpellings(
  type: ItemType,
  { setup, questions: [question] }: Asked,
  responses: readonly RunResponse[],
): Map<string, BaseItem> {
  const spellings = new Map<string, BaseItem>();
  for (const item of responses.flatMap((response) => type.itemsOf?.(response, question, setup) ?? [])) {
    const identity = type.identity(item, question);
    const known = spellings.get(identity);
    if (!known || JSON.stringify(item) < JSON.stringify(known)) spellings.set(identity, item);
  }
  return spellings;
}

/**
 * An item is stored as its first run spelled it. The spelling comes here from the shared responses, so that a package
 * that is imported and made again is the same. Judgments of one item get the same object.
 */
function spelledAsShared<Judgment extends { item: BaseItem }>(
  type: ItemType,
  asked: Asked,
  judgments: readonly Judgment[],
  responses: readonly RunResponse[],
): Judgment[] {
  const keyOf = memoize((item: BaseItem): string => type.identity(item, asked.questions[0]));
  const spellings = sharedSpellings(type, asked, responses);
  return judgments.map((judgment) => {
    const key = keyOf(judgment.item);
    const item = spellings.get(key) ?? judgment.item;
    spellings.set(key, item);
    return { ...judgment, item };
  });
}

/** The items of these responses that the key settled, and on which nobody gave a judgment. */
function settledByKey(
  type: ItemType,
  asked: Asked,
  judgments: readonly BaseJudgment[],
  responses: readonly RunResponse[],
): BaseItem[] {
  const {
    setup,
    questions: [question],
  } = asked;
  if (!setup.rules.judging.key) return [];
  const verdicts = type.verdicts(setup, [question], judgments);
  const judged = new Set(judgments.map(({ item }) => type.identity(item, question)));
  return [...sharedSpellings(type, asked, responses)]
    .filter(([identity, item]) => !judged.has(identity) && verdicts.of(item).source === 'key')
    .map(([, item]) => item);
}

/** For those who use the package without Palmares. */
function verdictsOf(
  type: ItemType,
  asked: Asked,
  judgments: readonly BaseJudgment[],
  responses: readonly RunResponse[],
): { text: string; items: number; settled: number } {
  const verdicts = type.verdicts(asked.setup, asked.questions, judgments);
  const items = [...new Set(judgments.map(({ item }) => item)), ...settledByKey(type, asked, judgments, responses)];
  const byItem = items.map((item) => ({ item, ...verdicts.of(item) }));
  const labelled = byItem.filter(({ label }) => label !== null);
  // A verdict has the fields of a judgment's value. Its source travels in the place of the judge.
  const asJudgments = labelled.map((verdict): BaseJudgment => ({ ...verdict, role: 'verdict', judge: verdict.source }));
  const records = type.table.write(asJudgments, asked).map(({ judge, role, ...row }) => ({ ...row, source: judge }));
  const lines = records.map((record) => writeTable([record], [], 'jsonl'));
  return {
    text: lines.sort().join(''),
    items: byItem.length,
    settled: byItem.filter(({ state }) => state === 'settled').length,
  };
}

/**
 * Those on items that the package has anyway, so that they give away no run that is not shared. A reason may quote a
 * document that is withheld, and is left out as a judge's comment is.
 */
function sharedModelLabels(
  type: ItemType,
  asked: Asked,
  labels: readonly ModelLabel[],
  judgments: readonly BaseJudgment[],
  responses: readonly RunResponse[],
): ModelLabel[] {
  if (labels.length === 0) return [];
  const keyOf = (item: BaseItem): string => type.identity(item, asked.questions[0]);
  const known = new Set([
    ...sharedSpellings(type, asked, responses).keys(),
    ...judgments.map(({ item }) => keyOf(item)),
  ]);
  const shared = labels.filter(({ item }) => item.runs || known.has(keyOf(item)));
  return spelledAsShared(type, asked, shared, responses).map((label) => ({ ...label, reason: null }));
}

export interface JudgmentFiles {
  judgments: Spool;
  verdicts: Spool;
  qrels: Spool;
}

/** By id, what the package calls the shared runs and the judges. */
export interface PackageNames {
  runs: ReadonlyMap<string, string>;
  judges: ReadonlyMap<string, string>;
}

/** Writes the campaign's own judgments, without their comments. `detail` has the shared runs alone. */
export async function writeJudgmentFiles(
  type: ItemType,
  detail: Detail,
  names: PackageNames,
  files: JudgmentFiles,
  modelLabelsOn: (question: Question) => Promise<ModelLabel[]>,
  advance: Advance,
): Promise<JudgingFacts> {
  const judges = new Set<string>();
  const counts = { items: 0, settled: 0 };
  const models = new Map<string, number>();
  for await (const { place, question, runs, judgments: all } of detail.questionByQuestion()) {
    advance(place / detail.questions.length);
    const named = runs.map(({ id, responses }) => ({ name: names.runs.get(id) ?? '', responses }));
    const asked: Asked = { setup: detail.setup, questions: [question], runs: named };
    const own = all.filter(({ later }) => !later).map((judgment) => ({ ...judgment, comment: null }));
    const renamed = renameJudges(renameRuns(own, names.runs), names.judges);
    const responses = runs.flatMap((run) => run.responses);
    const judgments = spelledAsShared(type, asked, renamed, responses);
    const { text, items, settled } = verdictsOf(type, asked, judgments, responses);
    await files.judgments.write(writeTable(type.table.write(judgments, asked), [], 'jsonl'));
    const ofModels = renameRuns(await modelLabelsOn(question), names.runs).filter(({ later }) => !later);
    const modelLabels = sharedModelLabels(type, asked, ofModels, judgments, responses);
    if (modelLabels.length > 0)
      await files.judgments.write(writeTable(modelRows(type.table, modelLabels, asked), [], 'jsonl'));
    for (const { model } of modelLabels) models.set(model, (models.get(model) ?? 0) + 1);
    await files.verdicts.write(text);
    if (type.table.qrelsOf) await files.qrels.write(type.table.qrelsOf(judgments, detail.setup));
    for (const { judge } of judgments) if (judge !== null) judges.add(judge);
    counts.items += items;
    counts.settled += settled;
  }
  return { ...counts, judges: judges.size, models };
}
