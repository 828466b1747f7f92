import { groupBy } from '../evaluation/collections.js';
import { type BaseJudgment, JUDGMENT_ROLES, type JudgmentRole } from '../evaluation/judging.js';
import { LONGEST_PROMPT_VERSION, MODEL_ROLE, type ModelLabel, MOST_MODELS } from '../evaluation/model-labels.js';
import { JUDGMENT_PROBLEMS } from '../formats/messages/records.js';
import type { NativeRecord } from '../formats/native.js';
import type { Row } from '../formats/table/row.js';
import { ROLE_WORDS } from '../formats/table/words.js';
import type { JudgmentTable, WritingContext } from './judgment-table.js';

// A model's labels in a table of judgments: `role` says so, and `judge` names the model.

/** Every table of judgments may have them. */
export const MODEL_COLUMNS = ['prompt_version', 'reason'];

const TABLE_ROLES = [...JUDGMENT_ROLES, MODEL_ROLE] as const;

export function roleIn(row: Row, fallback: JudgmentRole): JudgmentRole | typeof MODEL_ROLE | null {
  return row.choice('role', TABLE_ROLES, fallback, ROLE_WORDS);
}

/** It reports nothing. */
export function isModelRow(row: Row): boolean {
  if (row.text('role') === null) return false;
  const silent = row.reportingTo(() => undefined);
  return roleIn(silent, 'judge') === MODEL_ROLE;
}

/** The rows from which to guess a task's rules. A model's have no say beside people's. */
export function rowsThatShowRules(rows: readonly Row[]): readonly Row[] {
  const people = rows.filter((row) => !isModelRow(row));
  return people.length > 0 ? people : rows;
}

type Author = Omit<ModelLabel, 'item'>;

/** For one table: reads which model gave a row, and why. It gives null after reporting what is wrong. */
export function modelReader(): (row: Row) => Author | null {
  const versions = new Set<string>();
  return (row) => {
    if (row.text('judge') === null) return row.report(JUDGMENT_PROBLEMS['model-without-name'](), 'judge');
    if ((row.text('prompt_version')?.length ?? 0) > LONGEST_PROMPT_VERSION) {
      return row.report(JUDGMENT_PROBLEMS['long-prompt-version'](LONGEST_PROMPT_VERSION), 'prompt_version');
    }
    const model = row.requiredId('judge');
    const prompt = row.id('prompt_version');
    if (model === null || versions.size > MOST_MODELS) return null;
    versions.add(JSON.stringify([model, prompt]));
    if (versions.size > MOST_MODELS) return row.report(JUDGMENT_PROBLEMS['too-many-models'](MOST_MODELS), 'judge');
    return { model, prompt, reason: row.text('reason') ?? row.text('comment') };
  };
}

/** The rows of some labels, model by model. `write` gives those of a person's judgments. */
export function modelRowsBy(
  write: (judgments: BaseJudgment[]) => NativeRecord[],
  labels: readonly ModelLabel[],
): NativeRecord[] {
  const byVersion = groupBy(labels, ({ model, prompt }) => JSON.stringify([model, prompt]));
  return [...byVersion.values()].flatMap((own) => {
    const judgments = own.map((label): BaseJudgment => ({
      ...label,
      judge: label.model,
      role: 'judge',
      comment: label.reason,
    }));
    const version = own[0]?.prompt;
    return write(judgments).map(({ comment, ...row }) => ({
      ...row,
      role: MODEL_ROLE,
      prompt_version: version,
      reason: comment,
    }));
  });
}

/** The table's `read` gives the same labels back from them. */
export function modelRows(
  table: JudgmentTable,
  labels: readonly ModelLabel[],
  context: WritingContext,
): NativeRecord[] {
  return modelRowsBy((judgments) => table.write(judgments, context), labels);
}
