import type { Item, AnswersInput } from '../item.js';
import { deriveVerdicts } from '../scoring/verdicts.js';
import { type PatternTest, QuestionEvidence } from './evidence.js';

/** The chance that the judges would credit an item. */
export type Chance = (item: Item) => number;

/**
 * No figure is built in. Each judged item is given its kind of evidence as if it had no verdict; the share of each kind
 * that the judges credited is then the chance of an unjudged item of that kind.
 */
export class Estimator {
  private readonly evidence: Map<string, QuestionEvidence>;

  constructor({ setup, questions, judgments }: AnswersInput, matchesPattern: PatternTest = () => false) {
    const verdicts = deriveVerdicts(setup, questions, judgments);
    const counted = questions.filter(({ withdrawn }) => withdrawn === null);
    this.evidence = new Map(
      counted.map((one) => [one.id, new QuestionEvidence(one, verdicts.settledOn(one.id), setup, matchesPattern)]),
    );
  }

  /** Learns from the judged items that `counts` accepts, and uses no other. */
  calibrate(counts: (item: Item) => boolean = () => true): Chance {
    const tallies = new Map<string, { right: number; all: number }>();
    for (const evidence of this.evidence.values()) {
      const counted = new Set(evidence.known.map(({ item }) => item).filter(counts));
      for (const { item, words, right } of evidence.known.filter((known) => counted.has(known.item))) {
        const kind = evidence.kindOf(item, (other) => other !== item && counted.has(other), words);
        const tally = tallies.get(kind) ?? { right: 0, all: 0 };
        tallies.set(kind, { right: tally.right + Number(right), all: tally.all + 1 });
      }
    }
    return (item) => {
      const tally = tallies.get(this.evidence.get(item.question)?.kindOf(item, counts) ?? '');
      // Jeffreys' prior: one half with nothing to go by.
      return ((tally?.right ?? 0) + 0.5) / ((tally?.all ?? 0) + 1);
    };
  }
}
