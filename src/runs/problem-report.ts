import type { Language } from '../evaluation/language.js';
import { readLines } from '../formats/lines.js';
import { excerpt } from '../formats/messages/catalog.js';
import { countByKind, type Problem, showProblem } from '../formats/problem.js';
import { reportUnreadable } from '../formats/report.js';
import type { Source } from '../formats/source.js';
import { unpack } from '../formats/unpack.js';
import type { ProblemSummary } from './runs.dto.js';

const QUOTED_LENGTH = 400;
const ignore = (): void => undefined;

async function quoteLines(source: Source, problems: readonly Problem[]): Promise<Map<number | null, string>> {
  const wanted = new Set(problems.flatMap(({ line }) => line ?? []));
  const texts = new Map<number | null, string>();
  if (wanted.size === 0) return texts;
  try {
    for await (const { number, text } of readLines(await unpack(source))) {
      if (!wanted.delete(number)) continue;
      texts.set(number, excerpt(text.slice(0, 4 * QUOTED_LENGTH).replaceAll('\t', ' ⇥ '), QUOTED_LENGTH));
      if (wanted.size === 0) break;
    }
  } catch (failure) {
    // The problems already say why the rest cannot be read.
    reportUnreadable(failure, ignore);
  }
  return texts;
}

/** Each problem with its line's text, and their count by kind: errors first, then the commonest. */
export async function reportProblems(
  source: Source,
  problems: readonly Problem[],
  language: Language,
): Promise<ProblemSummary> {
  const texts = await quoteLines(source, problems);
  return {
    kinds: countByKind(problems),
    problems: problems.map((problem) => ({ ...showProblem(problem, language), text: texts.get(problem.line) ?? null })),
  };
}
