import { attemptOf } from '../scoring/attempt.js';
import { sum } from '../../../evaluation/collections.js';
import type { QaQuestion, QaResponse, QaRun } from '../scoring/judged.js';
import { textKey } from '../../../evaluation/keys.js';
import type { Label, Unit } from '../../../evaluation/model.js';
import type { Item } from '../item.js';
import type { Chance } from './estimator.js';

export interface Guess {
  unit: Unit;
  credit: readonly Label[];
  chanceOf: Chance;
  /** Treats these as unjudged too. */
  forgets?: (item: Item) => boolean;
}

/** Each rank's chance of being a hit. A repeat has none, nor has an unjudged NIL. */
function chancesOf(judged: QaQuestion, responses: readonly QaResponse[], guess: Guess): [number, number][] {
  const { unit, credit, chanceOf, forgets } = guess;
  const isOpen = ({ units: { [unit]: outcome } }: QaResponse): boolean =>
    Boolean(outcome?.item && (outcome.label === null || forgets?.(outcome.item)));
  const settled = responses.filter((one) => !isOpen(one));
  const { hits } = attemptOf(judged, settled, unit, credit, 'lower');
  const named = new Set<string>();
  return responses.map((one) => {
    const { rank } = one.response;
    const item = one.units[unit]?.item;
    const name = textKey(one.response.answer ?? one.response.passage ?? '');
    const repeats = judged.question.type === 'list' && named.has(name);
    named.add(name);
    return [rank, item && isOpen(one) ? Number(!repeats) * chanceOf(item) : Number(hits.includes(rank))];
  });
}

/** The expectation of NIAP if the ranks are hits independently. With one item expected, that is the reciprocal rank. */
function expectation(chances: readonly [rank: number, chance: number][], expected: number): number {
  // The chance of each count of hits so far, while there is something left to earn.
  let counts = [1];
  let earned = 0;
  for (const [rank, chance] of chances) {
    earned += chance * sum(counts.entries(), ([hits, weight]) => (weight * (hits + 1)) / rank);
    const before = counts;
    counts = [...before, 0].map((weight, hits) => weight * (1 - chance) + (before[hits - 1] ?? 0) * chance);
    counts = counts.slice(0, expected);
  }
  return earned / expected;
}

export function expectedScore(questions: readonly QaQuestion[], run: QaRun, guess: Guess): number {
  const valueOf = (judged: QaQuestion): number =>
    expectation(chancesOf(judged, run.byQuestion.get(judged.question.id) ?? [], guess), judged.expected);
  return sum(questions, valueOf) / questions.length;
}
