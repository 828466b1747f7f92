import { memoize } from '../evaluation/collections.js';
import type { ExplainedItem, ExplainedJudgment, Explanation } from '../evaluation/explanation.js';
import type { JudgedQuestion, JudgedRun, JudgedTask } from '../evaluation/judged-task.js';
import { type BaseJudgment, labelTitle } from '../evaluation/judging.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { ExportedJudgments } from '../outputs/workbook/exported-results.js';
import type { TaskKind } from './kind.js';

/** What one reader may open of a task. */
export interface OpenedTask {
  kind: TaskKind;
  setup: TaskSetup;
  /** By question. */
  judgments: ReadonlyMap<string, readonly BaseJudgment[]>;
  organizes: boolean;
  /** The id under which the reader knows each run. An item that shows any other run is left out. */
  shownIds: ReadonlyMap<string, string>;
}

/** The one place that hides, in an explanation, what could tell a team of its rivals. */
function shownTo({ organizes, shownIds }: OpenedTask, explained: Explanation): Explanation[] {
  const against = explained.against.flatMap((id) => shownIds.get(id) ?? []);
  if (against.length < explained.against.length) return [];
  const item = explained.item && { ...explained.item, runs: null };
  if (organizes) return [{ ...explained, item, against }];

  const guarded = (all: ExplainedJudgment[]): ExplainedJudgment[] =>
    all.map((judgment) => ({ ...judgment, detail: null, comment: null }));
  const borrowedFrom = explained.borrowedFrom.map(({ judgments }) => ({ text: null, judgments: guarded(judgments) }));
  return [{ ...explained, item, against, judgments: guarded(explained.judgments), borrowedFrom }];
}

/** Explains runs' verdicts on one question. What was judged for later runs alone counts only for these. */
export function explainerOf(
  task: OpenedTask,
  judged: JudgedQuestion,
  forLaterRuns = false,
): (run: JudgedRun) => Explanation[] {
  const judgments = (task.judgments.get(judged.question.id) ?? []).filter(({ later }) => forLaterRuns || !later);
  const explain = task.kind.results.explainer(judged, judgments, task.setup);
  return (run) => explain(run).flatMap((explained) => shownTo(task, explained));
}

/** A few questions, with the runs that the reader may open and, by question, the judgments. */
export type OpenedPart = JudgedTask & Pick<OpenedTask, 'judgments'>;

/** An item is spelled as these runs spell it, and never as a rival does. Later runs have no part in the results. */
export function exportedJudgments(
  task: Omit<OpenedTask, 'judgments'>,
  questions: readonly JudgedQuestion[],
  parts: () => AsyncIterable<OpenedPart> | Iterable<OpenedPart>,
): ExportedJudgments | undefined {
  const { itemType, results } = task.kind;
  if (!itemType) return undefined;
  const scales = itemType.scales(task.setup.rules);
  const titlesOn = memoize((scale: string | undefined) => memoize((label: string) => labelTitle(label, scales, scale)));

  const itemsOn = (judged: JudgedQuestion, { runs, judgments }: OpenedPart): Iterable<ExplainedItem> => {
    const { question } = judged;
    const explain = explainerOf({ ...task, judgments }, judged);
    const items = new Map<unknown, ExplainedItem>();
    for (const run of runs.filter(({ later }) => !later)) {
      for (const explained of explain(run)) {
        const { item, rank, verdict } = explained;
        if (!item) continue;
        // An item that names its runs has a row for each, since it reads differently from each side.
        const key = rank === null ? explained : itemType.identity(item, question);
        const verdictTitle = verdict.label === null ? null : titlesOn(explained.part?.scale)(verdict.label);
        const row = items.get(key) ?? { ...explained, question: question.id, verdictTitle, runs: [] };
        if (row.runs.at(-1) !== run.id) row.runs.push(run.id);
        items.set(key, row);
      }
    }
    return items.values();
  };

  const columns = results.itemColumns(
    task.setup,
    questions.map(({ question }) => question),
  );
  return {
    columns: columns.filter(({ forOrganizers }) => task.organizes || !forOrganizers),
    hasVerdicts: itemType.isDisputable,
    async *items() {
      for await (const part of parts()) for (const judged of part.questions) yield* itemsOn(judged, part);
    },
  };
}
