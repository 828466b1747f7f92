import type { ScoringInput } from '../../evaluation/scores.js';
import { JUDGMENTS_SHAPE, readJudgments } from '../../kinds/qa/read-judgments.js';
import { absentRuns } from '../../outputs/package/results-file.js';
import type { Problem } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { kindOf, tablesOf } from '../../kinds/index.js';
import { checkRun, RUN_SHAPE } from '../../kinds/qa/check-run.js';
import { cliLanguage, printScores, say } from '../output.js';
import { inputOfKind, type KindOptions, questionsOfKind, setupOfKind } from './kind-input.js';
import { jsonTables, textOfTables } from './kind-tables.js';
import type { PackageOptions } from './package/new-runs.js';
import type { ReadingOptions } from './reading-options.js';
import { InputProblems } from './inputs.js';
import { distinctName, runSources } from './run-names.js';
import { jsonRowOf, type Loaded, scoreLoaded } from './scored.js';
import { itemsJudged, type Layout, layoutOf, setupOf, unitsOf } from './setup.js';

export interface FileOptions extends ReadingOptions, KindOptions {
  questions: string;
  /** Absent only where nobody judges. */
  judgments?: string;
}

export type InputOptions = FileOptions | PackageOptions;

export async function loadInput(paths: string[], options: InputOptions, problems: InputProblems): Promise<Loaded> {
  if ('package' in options) {
    const opened = await (await import('./package/new-runs.js')).packageWithRuns(paths, options, problems);
    problems.add(absentRuns(opened.results, opened.id));
    return opened;
  }
  const { kind = 'qa', judgments } = options;
  const input =
    kindOf(kind).isLabelled && judgments !== undefined
      ? await readLabelled(paths, { ...options, judgments }, problems)
      : await inputOfKind(paths, options, problems);
  return { id: kind, kind, input, teams: new Map() };
}

export async function score(
  runPaths: string[],
  options: FileOptions & { json?: boolean; xlsx?: string },
): Promise<void> {
  const problems = new InputProblems(options);
  const whole = scoreLoaded(await loadInput(runPaths, options, problems));
  const scored = whole.scores;
  const place = { file: options.questions, line: null, column: null, severity: 'warning' } as const;
  // Some were given when the questions were read.
  const notices = scored.notices.filter(({ code }) => scored.judging === 'labels' || !problems.has(code));
  problems.add(notices.map(({ code, message }) => ({ ...place, code, message })));
  if (options.xlsx !== undefined) {
    // exceljs is slow to load.
    const { saveWorkbook } = await import('./save-workbook.js');
    await saveWorkbook(options.xlsx, whole, options.language ?? cliLanguage());
  }
  const rows = scored.runs.flatMap(({ id, scores }) => scores.map((one) => ({ run: id, ...one })));
  const tables = tablesOf(whole.kind, whole.judged, whole.input.setup);
  problems.print(
    options.json,
    { scores: rows.map(jsonRowOf), always_yes: scored.alwaysYes, tables: jsonTables(tables) },
    () => {
      printScores(rows, scored);
      process.stdout.write(textOfTables(tables));
      if (scored.alwaysYes === null) return;
      const label = say({
        en: 'Always saying yes, on the yes/no questions:',
        fr: 'Toujours oui, aux questions oui/non :',
      });
      process.stdout.write(`\n${label} ${scored.alwaysYes.toFixed(4)}\n`);
    },
  );
}

/** The columns of the files decide the units, and whether items have a document. */
async function readLabelled(
  runPaths: string[],
  options: FileOptions & { judgments: string },
  problems: InputProblems,
): Promise<ScoringInput> {
  const questions = await questionsOfKind(options.questions, options, setupOfKind(options), problems);
  const sources = await runSources(runPaths, problems);
  const layouts: Layout[] = [];
  for (const source of sources) layouts.push(await layoutOf(source, RUN_SHAPE));
  const judgmentsSource = await problems.table(options.judgments, 'judgments');
  const judged = await layoutOf(judgmentsSource, JUDGMENTS_SHAPE);
  const { units, hasDocuments } = itemsJudged(layouts, judged);
  // A passage is part of a yes/no item, which would then never meet a label given without one.
  const dropsPassages = !judged.empty && !judged.declared.includes('passage');
  const setup = setupOf(units, hasDocuments, options);
  if (unitsOf(layouts).some((unit) => !units.includes(unit))) problems.add([unjudgedUnit(judgmentsSource, units)]);

  const runs: ScoringInput['runs'][number][] = [];
  for (const source of sources) {
    const checked = await checkRun(source, { setup, questions, documents: null });
    problems.add(checked.problems);
    const responses = checked.responses.map((response) => (dropsPassages ? { ...response, passage: null } : response));
    runs.push({ id: distinctName(source, sources), responses });
  }
  const { judgments, problems: judgmentProblems } = await readJudgments(judgmentsSource, { setup, questions });
  problems.add(judgmentProblems);
  problems.refuseOnErrors();
  return { setup, questions, runs, judgments };
}

function unjudgedUnit({ name }: Source, units: readonly string[]): Problem {
  const column = units.includes('answer') ? 'passage' : 'answer';
  const message = {
    en: `The judgments have no "${column}" column, so that part of the runs is not scored.`,
    fr: `Les jugements n’ont pas de colonne « ${column} » : cette partie des runs n’est pas évaluée.`,
  };
  return { file: name, line: null, column, severity: 'warning', code: 'unjudged-unit', message };
}
