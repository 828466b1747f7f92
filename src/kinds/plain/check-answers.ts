import { NIL, type RunResponse } from '../../evaluation/model.js';
import { predictionLines, predictionMap } from '../../formats/field/predictions.js';
import { MAX_TEXT_LENGTH } from '../../formats/limits.js';
import type { Finding } from '../../formats/messages/catalog.js';
import { mapWithPauses } from '../../formats/pause.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Dialect } from '../../formats/table/shape.js';
import { hasColumns, readTable } from '../../formats/table/table.js';
import { RUN_SYNONYMS } from '../../formats/table/words.js';
import type { Read } from '../kind.js';
import { KIND_PROBLEMS } from '../messages.js';
import { byQuestion, checkCoverage, checkRanks, firstRankOf, questionFinder, type RunContext } from '../run-lines.js';
import { RUN_PROBLEMS } from '../run-messages.js';

export const MOST_WORDS = 10_000;

export interface AnswerForm {
  /** Further columns, kept with each response. */
  extras: readonly string[];
  dialects?: readonly Dialect[];
  /** In characters. */
  longestAnswer?: number;
  /** In place of the warning that an unanswered question scores 0. */
  unanswered?: (ids: readonly string[], total: number) => Finding;
  /** Makes what looks at each answer. */
  inspector?: (context: RunContext) => (answer: string) => Finding | null;
}

const SYNONYMS = new Map([
  ...RUN_SYNONYMS,
  ...vocabulary({ answer: 'output, response, text, story, label, texte, sortie' }),
]);

/** Checks a run that gives answers alone. With any error, it is refused and there are no responses. */
export async function checkAnswers(
  source: Source,
  context: RunContext,
  { extras, dialects = [], longestAnswer = MAX_TEXT_LENGTH, inspector, unanswered }: AnswerForm,
): Read<{ responses: RunResponse[] }> {
  const { setup, questions } = context;
  const problems = new ProblemList(source.name);
  const { report } = problems;
  const shape = {
    dialects: [...dialects, predictionLines({ questions }), predictionMap({ questions })],
    columns: ['question', 'rank', 'answer', ...extras],
    synonyms: SYNONYMS,
    numbers: ['rank'],
    lists: extras,
    longest: { answer: longestAnswer },
    isRun: true,
    fits: (columns: readonly (string | null)[]) => columns.includes('question') && columns.includes('answer'),
  };
  const table = await readTable(source, shape, problems);
  if (table.complete && table.rows.length === 0) report(RUN_PROBLEMS['empty-run']());
  else if (hasColumns(table, ['question', 'answer'], report)) {
    const questionOf = questionFinder(questions);
    const inspect = inspector?.(context);
    const lines = await mapWithPauses(table.rows, (row) => {
      const answer = row.text('answer') === NIL ? null : row.text('answer');
      const words = answer?.split(/\s+/).length ?? 0;
      const finding =
        words > MOST_WORDS ? KIND_PROBLEMS['text-too-long'](words, MOST_WORDS) : answer && inspect?.(answer);
      if (finding) row.report(finding, 'answer');
      return { row, answer, question: questionOf(row), rank: null as number | null };
    });
    const groups = byQuestion(lines);
    const firstRank = table.columns.has('rank') ? firstRankOf([...groups.values()]) : null;
    for (const [{ id }, group] of groups) checkRanks(id, group, setup.rules.maxAnswers.factual, firstRank);
    const empty = lines.filter(({ answer }) => answer === null);
    empty[0]?.row.report(KIND_PROBLEMS['empty-answers'](empty.length), 'answer');
    if (table.complete) checkCoverage(questions, groups, report, unanswered);
    const responses = lines.flatMap(({ row, question, rank, answer }): RunResponse[] => {
      const given = [...row.cells].filter(([column]) => extras.includes(column));
      const rest = { nil: false, document: null, passage: null, score: null };
      return question && rank
        ? [
            {
              question: question.id,
              rank,
              answer,
              ...rest,
              ...(given.length > 0 && { extras: Object.fromEntries(given) }),
            },
          ]
        : [];
    });
    if (problems.errorCount === 0) return { responses, problems: problems.sorted() };
  }
  return { responses: [], problems: problems.sorted() };
}
