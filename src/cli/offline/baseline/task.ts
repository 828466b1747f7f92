// The task that the options and the questions' file describe.
import type { Question, Unit } from '../../../evaluation/model.js';
import { DEFAULT_KIND, type TaskSetup } from '../../../evaluation/rules.js';
import { openTaskTables } from '../../../formats/task-tables.js';
import type { SystemChoice } from '../../../kinds/baselines.js';
import { faultOfReleased } from '../../../kinds/released-columns.js';
import { readTaskQuestions } from '../../../kinds/task-files.js';
import { CliRefusal, say } from '../../output.js';
import type { InputProblems } from '../inputs.js';
import { chosenKind, type KindOptions, setupOfKind } from '../kind-input.js';
import { languageOf } from './files.js';

export interface TaskOptions extends KindOptions {
  system: string;
  questions: string;
  set?: Record<string, string>;
  corpus?: string;
  released?: string[];
  unit?: Unit;
  maxPassage?: number;
}

/** `--set` serves both: a name is the kind's if it has it, and otherwise the system's. */
function settingsOf(options: TaskOptions, owner: 'kind' | 'system'): Record<string, string> {
  const isOfKind = (name: string): boolean =>
    name === 'preset' || Object.hasOwn(chosenKind(options).settings.shape, name);
  return Object.fromEntries(
    Object.entries(options.set ?? {}).filter(([name]) => isOfKind(name) === (owner === 'kind')),
  );
}

export function choiceOf(options: TaskOptions): SystemChoice {
  return { system: options.system, kind: options.kind ?? DEFAULT_KIND, settings: settingsOf(options, 'system') };
}

/** The questions need no key: a team has none. */
export async function readTask(
  options: TaskOptions,
  problems: InputProblems,
): Promise<{ setup: TaskSetup; questions: Question[] }> {
  const kind = chosenKind(options);
  const hasDocuments = options.corpus !== undefined;
  const { rules, language } = setupOfKind({ ...options, set: settingsOf(options, 'kind') });
  rules.units = options.unit ? [options.unit] : kind.defaultRules(hasDocuments).units;
  rules.maxPassage = options.maxPassage ?? rules.maxPassage;
  rules.released = options.released;
  const secret = faultOfReleased(rules);
  if (secret) throw new CliRefusal(`--released: ${say(secret.message)}`);

  const tables = await openTaskTables(options, (file, name) => problems.file(file, name));
  const table = await problems.table(options.questions, 'questions');
  const read = await readTaskQuestions(kind, table, { rules, language, mayLackKey: true }, tables);
  const { questions } = problems.accept(read);
  return { setup: { rules, hasDocuments, language: options.language ?? languageOf(questions) }, questions };
}
