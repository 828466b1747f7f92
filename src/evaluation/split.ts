import { memoizeWeakly } from './collections.js';
import type { ExternalValue, JudgedQuestion, ValuedTask } from './judged-task.js';
import type { Question } from './model.js';

/** The question column that keeps a question off the leaderboard. Teams never get it. */
export const SPLIT_COLUMN = 'split';

const PRIVATE = /^(private|priv|priv[ée]e?|hidden|cach[ée]e?)$/i;
const PUBLIC = /^(public|publique|)$/i;

export const isSplitColumn = (name: string): boolean => name.toLowerCase() === SPLIT_COLUMN;

/** As the file has it, whatever the case of the column's name. Empty without one. */
export function splitOf({ tags }: Pick<Question, 'tags'>): string {
  return (tags[SPLIT_COLUMN] ?? Object.entries(tags).find(([name]) => isSplitColumn(name))?.[1] ?? '').trim();
}

export const isPrivate = (question: Pick<Question, 'tags'>): boolean => PRIVATE.test(splitOf(question));

/** Such as `test`, which may mean either. A task that has a leaderboard refuses it. */
export function hasUnclearSplit(question: Pick<Question, 'tags'>): boolean {
  return !isPrivate(question) && !PUBLIC.test(splitOf(question));
}

const hasPublicFigure = (values: readonly ExternalValue[] = []): boolean => values.some(({ isPublic }) => isPublic);

/** The same questions come with each group of runs. */
const splitUp = memoizeWeakly((questions: readonly JudgedQuestion[]) => {
  const isPublic = questions.map(({ question }) => !isPrivate(question));
  const hidden = new Set(questions.flatMap(({ question }, at) => (isPublic[at] ? [] : question.id)));
  return { isPublic, hidden, shown: questions.filter((_, at) => isPublic[at]) };
});

/** A figure for the public split shows that there is one, even if it is only in the organizer's reference data. */
export function hasPrivatePart({ questions, runs }: ValuedTask): boolean {
  return splitUp(questions).hidden.size > 0 || runs.some(({ external }) => hasPublicFigure(external));
}

/** Where there is a private split, the figure for the public one takes the place of the whole run's. */
function publicValues(values: readonly ExternalValue[], hidden: ReadonlySet<string>): readonly ExternalValue[] {
  if (hidden.size === 0 && !hasPublicFigure(values)) return values;
  return values.flatMap((one) => {
    if (one.question === null) return one.isPublic ? { ...one, isPublic: false } : [];
    // If no question is marked as private, any of them may be.
    return hidden.size === 0 || hidden.has(one.question) ? [] : one;
  });
}

/** The task without its private questions. A figure that is computed from it can tell nothing of them. */
export function publicPart<Own extends JudgedQuestion, Value>(task: ValuedTask<Own, Value>): ValuedTask<Own, Value> {
  const { isPublic, hidden, shown } = splitUp(task.questions);
  return {
    questions: shown as Own[],
    runs: task.runs.map((run) => ({
      ...run,
      values: run.values.filter((_, at) => isPublic[at]),
      ...(run.external && { external: publicValues(run.external, hidden) }),
    })),
  };
}
