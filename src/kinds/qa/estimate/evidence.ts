import { tokenF1 } from '../../../evaluation/answer-match.js';
import { isCredited } from '../scoring/items.js';
import { looseTokens } from '../../../evaluation/loose-key.js';
import { NIL, type Question } from '../../../evaluation/model.js';
import type { Item } from '../item.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import type { ItemVerdict } from '../scoring/verdicts.js';

/** Whether a text holds one of its question's answer patterns. */
export type PatternTest = (question: string, text: string) => boolean;

interface Words {
  tokens: string[];
  /** With a space at each end, so that containment respects words. */
  line: string;
}

interface Known {
  item: Item;
  words: Words;
  right: boolean;
}

const CLOSE_OVERLAP = 0.5;

/** What the key and the verdicts of one question say about an item. */
export class QuestionEvidence {
  readonly known: Known[];
  private readonly key: Words[];

  constructor(
    private readonly question: Question,
    settled: readonly ItemVerdict[],
    private readonly setup: TaskSetup,
    private readonly matchesPattern: PatternTest,
  ) {
    this.key = question.answers.filter((answer) => answer !== NIL).map((answer) => this.wordsOf(answer));
    this.known = settled.map(({ item, verdict: { label } }) => ({
      item,
      words: this.wordsOf(item[item.unit] ?? ''),
      right: label !== null && isCredited(label, item.unit, setup.rules.credit),
    }));
  }

  /** The item's kind of evidence, from the judged items that `counts` accepts. */
  kindOf(item: Item, counts: (other: Item) => boolean, words = this.wordsOf(item[item.unit] ?? '')): string {
    const known = this.known.filter((other) => counts(other.item));
    const supported = known.some((other) => other.right && item.document && other.item.document === item.document);
    const shape = this.question.type === 'yesno' ? 'yesno' : item.unit;
    return `${shape} ${this.likenessOf(item, words, known)}${supported ? ' supported' : ''}`;
  }

  private likenessOf(item: Item, words: Words, known: readonly Known[]): string {
    const answers = [
      ...this.key,
      ...known.filter((other) => other.right && other.item.unit === 'answer').map((other) => other.words),
    ].filter(({ tokens }) => tokens.length > 0);
    const twins = known.filter((other) => other.item.unit === item.unit && other.words.line === words.line);
    if (twins.some(({ right }) => right) || answers.some(({ line }) => line === words.line)) return 'same';
    if (twins.length > 0) return 'refused';
    if (this.matchesPattern(this.question.id, item[item.unit] ?? '')) return 'pattern';
    if (answers.some(({ line }) => words.line.includes(line))) return 'contains';
    if (words.tokens.length > 0 && answers.some(({ line }) => line.includes(words.line))) return 'inside';
    const overlap = answers.reduce((best, { tokens }) => Math.max(best, tokenF1(words.tokens, tokens)), 0);
    if (overlap === 0) return 'unlike';
    return overlap >= CLOSE_OVERLAP ? 'close' : 'touches';
  }

  private wordsOf(text: string): Words {
    const tokens = looseTokens(text, this.setup.language);
    return { tokens, line: ` ${tokens.join(' ')} ` };
  }
}
