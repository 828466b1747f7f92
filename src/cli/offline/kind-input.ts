import { defaultRules, type KindId, type Settings, type TaskSetup } from '../../evaluation/rules.js';
import type { Question } from '../../evaluation/model.js';
import type { RunInput, ScoringInput } from '../../evaluation/scores.js';
import { judgingOf, kindOf } from '../../kinds/index.js';
import { checkSettings } from '../../kinds/settings.js';
import { readJudged, readTaskQuestions } from '../../kinds/task-files.js';
import { CliRefusal, say } from '../output.js';
import { type InputProblems } from './inputs.js';
import { distinctName, runSources } from './run-names.js';
import type { RuleOptions } from './setup.js';

export interface KindOptions extends RuleOptions {
  kind?: KindId;
  set?: Settings;
  concepts?: string;
}

export function setupOfKind({
  kind: id = 'qa',
  set = {},
  maxAnswers,
  judges,
  language = 'en',
}: KindOptions): TaskSetup {
  const kind = kindOf(id);
  const { settings, faults } = checkSettings(kind, set);
  if (faults.length > 0) throw new CliRefusal(faults.map(({ finding }) => `--set: ${say(finding.message)}`).join('\n'));
  const rules = kind.isLabelled ? defaultRules(false) : { ...kind.defaultRules(false), settings };
  rules.maxAnswers.factual = maxAnswers ?? rules.maxAnswers.factual;
  rules.judging.judges = judges ?? rules.judging.judges;
  return { rules, language, hasDocuments: false };
}

/** Refuses at once on an error, which every other file would echo. */
export async function questionsOfKind(
  path: string,
  options: KindOptions,
  setup: TaskSetup,
  problems: InputProblems,
): Promise<Question[]> {
  const concepts = options.concepts === undefined ? null : await problems.file(options.concepts, 'concepts');
  const read = await readTaskQuestions(
    kindOf(options.kind ?? 'qa'),
    await problems.table(path, 'questions'),
    setup,
    concepts,
  );
  problems.add(read.problems);
  problems.refuseOnErrors();
  return read.questions;
}

export function needsJudgments(options: KindOptions): boolean {
  const kind = options.kind ?? 'qa';
  return judgingOf({ kind, rules: kindOf(kind).defaultRules(false) }) !== 'none';
}

/** For a kind whose rules come from its settings, and not from the columns of its files. */
export async function inputOfKind(
  paths: readonly string[],
  options: KindOptions & { questions: string; judgments?: string },
  problems: InputProblems,
): Promise<ScoringInput> {
  const kind = kindOf(options.kind ?? 'qa');
  const setup = setupOfKind(options);
  const questions = await questionsOfKind(options.questions, options, setup, problems);
  const sources = await runSources(paths, problems);
  const runs: RunInput[] = [];
  for (const source of sources) {
    const checked = await kind.checkRun(source, { setup, questions, documents: null });
    problems.add(checked.problems);
    runs.push({ id: distinctName(source, sources), responses: checked.responses });
  }
  const source = options.judgments === undefined ? null : await problems.table(options.judgments, 'judgments');
  const judged =
    source &&
    (await readJudged(kind, source, { setup, questions, runs: runs.map(({ id }) => id), skipsOtherRuns: true }));
  problems.add(judged?.problems ?? []);
  problems.refuseOnErrors();
  return { setup, questions, runs, judgments: judged?.judgments ?? [] };
}
