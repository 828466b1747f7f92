import { createHash } from 'node:crypto';
import { compareCodePoints } from '../../evaluation/collections.js';
import type { Question } from '../../evaluation/model.js';
import { isPrivate } from '../../evaluation/split.js';

/** These digests are stored. Changing what goes into them would put every stored value out of date. */
const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 12);

const keyOf = ({ answers, answerGroups = [], expectedCount, nuggets = [] }: Question): unknown => [
  answers,
  answerGroups,
  expectedCount,
  // Their order changes no score.
  ...nuggets
    .toSorted((a, b) => compareCodePoints(a.id, b.id))
    .map(({ id, text, importance, weight }) => [id, text, importance, weight]),
];

/** What an external value rests on: its question's key or, for a figure, the key and the split of all the questions. */
export class KeyBasis {
  readonly ofTask: string;
  private readonly byQuestion: Map<string, string>;

  constructor(questions: readonly Question[]) {
    this.byQuestion = new Map(questions.map((question) => [question.id, digestOf(keyOf(question))]));
    const counted = questions.filter(({ withdrawn }) => withdrawn === null);
    counted.sort((a, b) => compareCodePoints(a.id, b.id));
    this.ofTask = digestOf(counted.map((one) => [one.id, this.byQuestion.get(one.id), isPrivate(one)]));
  }

  /** Undefined for a question that the task does not have. */
  of(question: string | null): string | undefined {
    return question === null ? this.ofTask : this.byQuestion.get(question);
  }
}
