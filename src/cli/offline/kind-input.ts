import type { Language } from '../../evaluation/language.js';
import { namedByVersion } from '../../evaluation/model-labels.js';
import type { Question } from '../../evaluation/model.js';
import { DEFAULT_KIND, type JudgingRules, type KindId, type Settings, type TaskSetup } from '../../evaluation/rules.js';
import type { RunInput, ScoringInput } from '../../evaluation/scores.js';
import type { Source } from '../../formats/source.js';
import { openTaskTables, type TaskTables } from '../../formats/task-tables.js';
import { fieldsOf } from '../../kinds/fields.js';
import { kindOf, type TaskKind } from '../../kinds/index.js';
import { knownRuns } from '../../kinds/judgment-table.js';
import { faultOfMeasure } from '../../kinds/ranking-measure.js';
import type { DocumentLookup } from '../../kinds/run-lines.js';
import { faultOfSecond } from '../../kinds/second-rules.js';
import { checkSettings, withSettings } from '../../kinds/settings.js';
import { readJudged, readTaskQuestions } from '../../kinds/task-files.js';
import { CliRefusal, say } from '../output.js';
import { distinctName, type InputProblems } from './inputs.js';

export interface KindOptions extends Partial<JudgingRules>, TaskTables<string> {
  kind?: KindId;
  set?: Settings;
  maxAnswers?: number;
  measure?: string;
  sample?: string;
  language?: Language;
}

export const chosenKind = ({ kind = DEFAULT_KIND }: KindOptions): TaskKind => kindOf(kind);

/** What the user states wins over the defaults, and over what the files show. */
function withOptions(setup: TaskSetup, options: KindOptions): TaskSetup {
  const rules = structuredClone(setup.rules);
  const { maxAnswers, judging } = rules;
  maxAnswers.factual = options.maxAnswers ?? maxAnswers.factual;
  maxAnswers.definition = options.maxAnswers ?? maxAnswers.definition;
  // A table in which a model spared most second labels looks like that of one judge.
  judging.judges = options.judges ?? (options.second === undefined ? judging.judges : 2);
  if (options.second !== undefined) judging.second = options.second;
  judging.resolve = options.resolve ?? judging.resolve;
  judging.matching = options.matching ?? judging.matching;
  if (options.key) judging.key = options.key;
  if (options.measure !== undefined) rules.measure = options.measure;
  return { ...setup, rules };
}

export function setupOfKind(options: KindOptions): TaskSetup {
  const kind = chosenKind(options);
  if (options.key && !fieldsOf(kind.rules).some(({ key }) => key === 'key')) {
    throw new CliRefusal({
      en: `The kind "${kind.id}" has no choice between a key and people. Leave out --key.`,
      fr: `Le genre « ${kind.id} » n’offre pas le choix entre un corrigé et des personnes. Retirez --key.`,
    });
  }
  const { settings, faults } = checkSettings(kind, options.set ?? {});
  if (faults.length > 0) throw new CliRefusal(faults.map(({ finding }) => `--set: ${say(finding.message)}`).join('\n'));
  const rules = withSettings(kind.defaultRules(false), settings);
  const setup = withOptions({ rules, language: options.language ?? 'en', hasDocuments: false }, options);
  const fault = faultOfMeasure(kind.id, setup.rules);
  if (fault) throw new CliRefusal(`--measure: ${say(fault.message)}`);
  const misfit = faultOfSecond(kind.id, setup.rules);
  if (misfit) throw new CliRefusal(`--second: ${say(misfit.message)}`);
  return setup;
}

/** Refuses at once on an error, which every other file would echo. */
export async function questionsOfKind(
  path: string,
  options: KindOptions,
  problems: InputProblems,
): Promise<Question[]> {
  const setup = setupOfKind(options);
  const tables = await openTaskTables(options, (file, name) => problems.file(file, name));
  const table = await problems.table(path, 'questions');
  return problems.accept(await readTaskQuestions(chosenKind(options), table, setup, tables)).questions;
}

export function needsJudgments(options: KindOptions): boolean {
  const kind = chosenKind(options);
  return !options.key && (kind.itemType?.isAsked(kind.defaultRules(false)) ?? false);
}

interface GivenFiles {
  questions: readonly Question[];
  runs: readonly Source[];
  judgments?: Source | null;
  documents?: DocumentLookup | null;
}

/** Reads runs and their judgments, under the rules that the options and the files give. */
export async function readLooseFiles(
  { questions, runs: sources, judgments: table = null, documents = null }: GivenFiles,
  options: KindOptions,
  problems: InputProblems,
): Promise<ScoringInput> {
  const kind = chosenKind(options);
  const names = sources.map((source) => distinctName(source, sources));
  const stated = { ...setupOfKind(options), hasDocuments: documents !== null };
  const context = { setup: stated, questions, runs: names, responsesOf: () => [], skipsOtherRuns: true };
  const files = { runs: sources, judgments: table, settings: options.set, isSample: options.sample !== undefined };
  const shown = await kind.setupFromFiles?.(context, files);
  problems.add(shown?.problems ?? []);
  const setup = withOptions(shown?.setup ?? stated, options);

  const runs: RunInput[] = [];
  for (const source of sources) {
    const checked = await kind.checkRun(source, { setup, questions, documents });
    problems.add(checked.problems);
    if (shown?.ignored) for (const response of checked.responses) Object.assign(response, shown.ignored);
    runs.push({ id: distinctName(source, sources), responses: checked.responses });
  }
  const read = table && (await readJudged(kind, table, { ...context, ...knownRuns(runs), setup }));
  problems.add(read?.problems ?? []);
  const judgments = read?.judgments ?? [];
  const modelLabels = namedByVersion(read?.modelLabels ?? []);
  // Nothing else says which items the judges were asked about.
  return { setup, questions, runs, judgments, modelLabels, planned: judgments.map(({ item }) => item) };
}
