import { meanOf } from '../evaluation/collections.js';
import { type BaseItem, type BaseJudgment, currentJudgments, mostFrequent } from '../evaluation/judging.js';
import type { Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import type { ScoringInput } from '../evaluation/scores.js';
import { kendallTau } from '../evaluation/statistics/correlation.js';
import { matchOf, nearestCategory } from '../evaluation/statistics/model-agreement.js';
import { kindOf, type KindScores, scoredUnitsOf, scoresOf, valuesOf } from '../kinds/index.js';
import type { ItemType } from '../kinds/item-type.js';
import { isOf, officialSeries, type Series } from '../outputs/workbook/series.js';

/** How far a model is from people, on some judged questions. */
export interface GraderCheck {
  questions: number;
  /** By scale, on the items that have both a verdict and a label. */
  agreement: { unit: string; title: Localized; items: number; accuracy: number | null; cohen_kappa: number | null }[];
  /** By main measure, between each run's score under the model alone and under people. */
  errors: (Series & { runs: number; mean_error: number | null; largest_error: number; tau: number | null })[];
}

/** As on a report card: where votes are averaged, their majority stands for the verdict, and a tie is left out. */
function agreementOf(type: ItemType, input: ScoringInput, labels: readonly BaseJudgment[]): GraderCheck['agreement'] {
  const { setup, questions, judgments } = input;
  const verdicts = type.verdicts(setup, questions, judgments);
  const byId = new Map(questions.map((question) => [question.id, question]));
  const keyOf = (item: BaseItem): string => type.identity(item, byId.get(item.question) as Question);
  const current = currentJudgments(judgments, keyOf);

  function standingOn(item: BaseItem, unit: string): string | null | undefined {
    const verdict = verdicts.of(item);
    if (verdict.label !== null) return type.categoriesOf(item, verdict).get(unit);
    const votes = [...(current.get(keyOf(item))?.byJudge.values() ?? [])];
    return mostFrequent(votes.flatMap((vote) => type.categoriesOf(item, vote).get(unit) ?? []));
  }
  return type.scales(setup.rules).flatMap((scale) => {
    const { id: unit, title } = scale;
    const compared = labels.flatMap((given) => {
      const label = type.categoriesOf(given.item, given).get(unit);
      const standing = label && standingOn(given.item, unit);
      return label && standing ? { unit, label, verdict: nearestCategory(standing, scale) } : [];
    });
    const { items, accuracy, cohenKappa } = matchOf(compared);
    return items > 0 ? { unit, title, items, accuracy, cohen_kappa: cohenKappa } : [];
  });
}

function scoresUnder(kind: string, input: ScoringInput): KindScores {
  return scoresOf(kind, valuesOf(kind, kindOf(kind).judge(input), input.setup), input.setup);
}

function errorsOf(kind: string, input: ScoringInput, labels: readonly BaseJudgment[]): GraderCheck['errors'] {
  const people = scoresUnder(kind, input);
  const model = scoresUnder(kind, { ...input, judgments: labels });
  return officialSeries({ ...people, units: scoredUnitsOf(kind, input.setup.rules) }).flatMap((series) => {
    const valueIn = ({ runs }: KindScores, run: string): number | null =>
      runs.find(({ id }) => id === run)?.scores.find((one) => isOf(one, series) && one.subset === 'all')?.value ?? null;
    const pairs = input.runs
      .map(({ id }) => [valueIn(people, id), valueIn(model, id)])
      .filter((pair): pair is [number, number] => !pair.includes(null));
    const gaps = pairs.map(([a, b]) => Math.abs(a - b));
    const figures = { mean_error: meanOf(gaps, Number), largest_error: Math.max(...gaps), tau: kendallTau(pairs) };
    return pairs.length > 0 ? { ...series, runs: pairs.length, ...figures } : [];
  });
}

/** `asked` are the settled items that were put to the model, and `labels` what it made of them, as verdicts. */
export function checkGrader(
  kind: string,
  whole: ScoringInput,
  asked: readonly BaseItem[],
  labels: readonly BaseJudgment[],
): GraderCheck {
  const ids = new Set(asked.map(({ question }) => question));
  const isChecked = ({ question }: { question: Question['id'] }): boolean => ids.has(question);
  const { itemType } = kindOf(kind);
  if (!itemType || ids.size === 0) return { questions: 0, agreement: [], errors: [] };
  const input = {
    setup: whole.setup,
    questions: whole.questions.filter(({ id }) => ids.has(id)),
    runs: whole.runs.flatMap((run) => (run.later ? [] : { ...run, responses: run.responses.filter(isChecked) })),
    judgments: whole.judgments.filter(({ item, later }) => !later && isChecked(item)),
  };
  return {
    questions: ids.size,
    agreement: agreementOf(itemType, input, labels),
    errors: errorsOf(kind, input, labels),
  };
}
