import type { Question } from '../../../evaluation/model.js';
import { type CompiledPattern, PATTERN_MEASURES, scoreWithPatterns } from '../scoring/pattern-scores.js';
import { patternMatcher, readPatterns } from '../../../formats/patterns.js';
import { qaLayout } from '../results.js';
import { CliRefusal, printScores, say } from '../../../cli/output.js';
import { distinctName, InputProblems } from '../../../cli/offline/inputs.js';
import { type KindOptions, readLooseFiles } from '../../../cli/offline/kind-input.js';
import type { PatternOptions } from '../../../cli/offline/package/estimate.js';
import type { ReadingOptions } from '../../../cli/offline/reading-options.js';
import type { ScoreRow } from '../../../cli/offline/score-tables.js';
import { jsonRowOf } from '../../../cli/offline/scored.js';

export async function loadPatterns(
  options: PatternOptions,
  questions: readonly Question[],
  problems: InputProblems,
): Promise<CompiledPattern[]> {
  const read = problems.accept(await readPatterns(await problems.table(options.patterns, 'judgments')));
  const ids = new Set(questions.map(({ id }) => id));
  const patterns = read.patterns.filter(({ question }) => ids.has(question));
  if (patterns.length > 0) return patterns.map((one) => ({ ...one, matches: patternMatcher(one.pattern, options) }));
  throw new CliRefusal(
    say({
      en: `No pattern of ${options.patterns} is for one of the questions. Check that the two files go together.`,
      fr: `Aucun motif de ${options.patterns} ne porte sur l’une des questions. Vérifiez que les deux fichiers vont ensemble.`,
    }),
  );
}

export async function scoreByPatterns(
  paths: string[],
  options: PatternOptions & ReadingOptions & KindOptions & { questions: string; json?: boolean },
): Promise<void> {
  const problems = new InputProblems(options);
  const questions = await problems.questions(options.questions, options.language);
  const patterns = await loadPatterns(options, questions, problems);
  const sources = await problems.runs(paths);
  const rows: ScoreRow[] = [];
  for (const source of sources) {
    // Each run has its own columns.
    const { runs } = await readLooseFiles({ questions, runs: [source] }, options, problems);
    const responses = runs.flatMap((one) => one.responses);
    const run = distinctName(source, sources);
    rows.push(...scoreWithPatterns(questions, responses, patterns).map((score) => ({ run, ...score })));
  }
  problems.refuseOnErrors();
  problems.print({ scores: rows.map(jsonRowOf) }, () => {
    printScores(rows, {
      measures: PATTERN_MEASURES,
      layout: qaLayout({ units: ['answer'], credit: [], alwaysYes: null }),
    });
    process.stdout.write(
      `\n${PATTERN_MEASURES.map(({ title, definition }) => `${say(title)}. ${say(definition)}\n`).join('')}`,
    );
  });
}
