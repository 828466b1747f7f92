import type { Source } from '../../formats/source.js';
import { tablesOf } from '../../kinds/index.js';
import { cliLanguage, printLines, printScores, say } from '../output.js';
import { chosenKind, type KindOptions, questionsOfKind, readLooseFiles } from './kind-input.js';
import { jsonTables, textOfTables } from './kind-tables.js';
import type { PackageOptions } from './package/new-runs.js';
import type { ReadingOptions } from './reading-options.js';
import { InputProblems } from './inputs.js';
import { requireSecondModel, withSecond } from './second-judge.js';
import { jsonSampleOf } from './score-tables.js';
import { scoreWithSample } from './score-with-sample.js';
import { jsonRowOf, type Loaded, type SampleOptions } from './scored.js';

export interface FileOptions extends ReadingOptions, KindOptions {
  questions: string;
  /** Absent only where nobody judges. */
  judgments?: string;
}

export type InputOptions = FileOptions | PackageOptions;

const KEY_ALONE = {
  en: 'With --key only, the key gives every verdict, so these judgments are not used. To use both, give --key first.',
  fr: 'Avec --key only, le corrigé donne tous les verdicts : ces jugements ne servent pas. Pour les combiner, indiquez --key first.',
};

async function judgmentsOf({ judgments: file, key }: FileOptions, problems: InputProblems): Promise<Source | null> {
  if (file === undefined) return null;
  if (key !== 'only') return problems.table(file, 'judgments');
  problems.add([{ file, line: null, column: null, severity: 'warning', code: 'unused-judgments', message: KEY_ALONE }]);
  return null;
}

export async function loadInput(paths: string[], options: InputOptions, problems: InputProblems): Promise<Loaded> {
  if ('package' in options) {
    const opened = await (await import('./package/new-runs.js')).packageWithRuns(paths, options, problems);
    const { absentRuns } = await import('../../outputs/package/results-file.js');
    problems.add(absentRuns(opened.results, opened.id));
    return opened;
  }
  const questions = await questionsOfKind(options.questions, options, problems);
  const runs = await problems.runs(paths);
  const judgments = await judgmentsOf(options, problems);
  const input = await readLooseFiles({ questions, runs, judgments }, options, problems);
  problems.refuseOnErrors();
  const { id } = chosenKind(options);
  requireSecondModel(input);
  return withSecond({ id, kind: id, input, teams: new Map() });
}

export async function score(
  runPaths: string[],
  options: FileOptions & SampleOptions & { json?: boolean; xlsx?: string },
): Promise<void> {
  const problems = new InputProblems(options);
  const whole = await scoreWithSample(await loadInput(runPaths, options, problems), options, problems);
  const scored = whole.scores;
  const place = { file: options.questions, line: null, column: null, severity: 'warning' } as const;
  // Some were given when the questions were read.
  const notices = scored.notices.filter(({ code }) => !problems.has(code));
  problems.add(notices.map(({ code, message }) => ({ ...place, code, message })));
  if (options.xlsx !== undefined) {
    // Loaded only when it is needed, so that plain scoring starts sooner.
    const { saveWorkbook } = await import('./save-workbook.js');
    await saveWorkbook(options.xlsx, whole, options.language ?? cliLanguage());
  }
  const rows = scored.runs.flatMap(({ id, scores }) => scores.map((one) => ({ run: id, ...one })));
  const { reference } = scored.layout;
  const tables = tablesOf(whole.kind, whole.valued, whole.input.setup);
  const result = {
    scores: rows.map(jsonRowOf),
    always_yes: reference?.value ?? null,
    tables: jsonTables(tables),
    sample: jsonSampleOf(whole.sample),
  };
  problems.print(result, () => {
    printScores(rows, { ...scored, sample: whole.sample });
    process.stdout.write(textOfTables(tables));
    if (reference) printLines('', `${say(reference.title)} (${reference.subset}): ${reference.value.toFixed(4)}`);
  });
}
