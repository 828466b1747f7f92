import type { JudgedQuestion, JudgedResponse, ValuedTask } from '../../evaluation/judged-task.js';
import { COUNTERS, eachCounter } from '../../evaluation/label-scores.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { letterAt } from '../../evaluation/options.js';
import { askedIn, expectedOf, givenIn, keyOf, labelsOf, overlapOf, takesAnyLabel, takesSeveral } from './labels.js';

/** The key of the label that a run gives to a question, the keys of several, or null if it has no response. */
export type Value = string | string[] | null;
export type Task = ValuedTask<JudgedQuestion, Value>;

export function valueOf([first]: readonly JudgedResponse[], question: Question, { rules }: TaskSetup): Value {
  if (first?.response.rank !== 1) return null;
  const keys = givenIn(first.response, question, rules);
  return keys.length === 1 ? (keys[0] as string) : keys;
}

export type Places = readonly number[];

/** One run against the key. Each list has an entry for each question, and labels are given by their places. */
export interface Marks {
  right: Places[];
  /** Without what is no label of the task, which only makes its question wrong. */
  given: Places[];
  overlaps: Float64Array;
}

const NONE: Places = [];

/** Marks runs against a task's key. */
export class Marker {
  /** The task's labels, then the letters of its options. */
  readonly labels: string[] = [];
  readonly takesSets: boolean;
  private readonly takesAny: boolean;
  /** By key, each in a list that all its questions share. */
  private readonly places = new Map<string, Places>();
  private readonly rightKeys: string[][];
  private readonly rightPlaces: Places[];

  constructor(questions: readonly Question[], rules: TaskRules) {
    const asked = questions.map(askedIn);
    const mostOptions = asked.reduce((most, { choices }) => Math.max(most, choices?.options.length ?? 0), 0);
    const letters = Array.from({ length: mostOptions }, (_, place) => letterAt(place));
    for (const label of [...labelsOf(rules, questions), ...letters]) this.add(keyOf(label), label);
    this.rightKeys = asked.map(({ right }) => right);
    // The settings may have changed since the key was checked.
    for (const keys of this.rightKeys) for (const key of keys) this.add(key, key);
    this.rightPlaces = this.rightKeys.map((keys) => this.placesOf(keys));
    this.takesSets = takesSeveral(rules, questions);
    this.takesAny = takesAnyLabel(rules);
  }

  marksOf(values: readonly Value[]): Marks {
    const right = this.rightPlaces.slice();
    const given = new Array<Places>(values.length);
    const overlaps = new Float64Array(values.length);
    for (let at = 0; at < values.length; at++) {
      const value = values[at] ?? null;
      const expected = right[at] as Places;
      // Nearly every response of a large task is one label, against one.
      if (typeof value === 'string' && expected.length === 1) {
        given[at] = this.places.get(value) ?? NONE;
        overlaps[at] = Number(given[at] === expected);
        continue;
      }
      const keys = typeof value === 'string' ? [value] : (value ?? []);
      const places = this.placesOf(keys);
      given[at] = places;
      right[at] = expectedOf(expected, places, this.takesAny);
      overlaps[at] = overlapOf(expectedOf(this.rightKeys[at] as string[], keys, this.takesAny), keys);
    }
    return { right, given, overlaps };
  }

  /** Each label's counters, over some of the questions. */
  countsOf({ right, given }: Marks, questions: Iterable<number>): Float64Array {
    const counts = new Float64Array(COUNTERS * this.labels.length);
    const count = (counter: number): number => (counts[counter] = (counts[counter] as number) + 1);
    for (const at of questions) eachCounter(right[at] as Places, given[at] as Places, count);
    return counts;
  }

  private placesOf(keys: readonly string[]): Places {
    if (keys.length === 1) return this.places.get(keys[0] as string) ?? NONE;
    return keys.flatMap((key) => this.places.get(key) ?? NONE);
  }

  private add(key: string, label: string): void {
    if (!this.places.has(key)) this.places.set(key, [this.labels.push(label) - 1]);
  }
}
