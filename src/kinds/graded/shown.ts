import { z } from 'zod';
import { compareCodePoints, memoizeWeakly } from '../../evaluation/collections.js';
import type { ItemContext, ItemType, PooledResponse, ShownDocument } from '../item-type.js';
import { spanSchema } from '../schemas.js';
import { digestOf, type GradedItem, gradedKey } from './item.js';
import type { GradedRules, Part } from './rules.js';

/** What a judge is shown of an item. The texts come once, with the question's documents. */
export const shownSchema = z.object({
  scale: z.string(),
  read: z.string().describe('The id of the text to read, among the documents. Its items are judged together.'),
  source: z.enum(['answer', 'corpus', 'run']).describe('What that text is. `run`: a document that a run brought.'),
  place: z.number().describe('Orders the rows of one text.'),
  statement: z.string().nullable().describe('What is graded. Null where the scale’s title says it all.'),
  within: spanSchema.extend({ text: z.string() }).nullable().describe('Where the statement stands in an answer.'),
  minor: z.boolean().describe('It counts in fewer measures than the others.'),
  rest: z.string().nullable().describe('The grade that one key gives to the rows that were not marked.'),
});
export type ShownGraded = z.infer<typeof shownSchema>;

/** A part, in one of the responses that give it. */
interface Given extends Part {
  place: number;
  answer: ShownDocument;
}

/** Says nothing of its run. */
function asDocument(answer: string | null): ShownDocument {
  return { id: `answer ${digestOf(answer ?? '')}`, title: null, text: answer ?? '' };
}

/** Two runs may bring different texts for one id, and one text for different ids. */
function ownDocument({ item, ownText }: Part): ShownDocument | null {
  if (ownText === undefined) return null;
  return { id: `copy ${digestOf(`${item.document} ${ownText}`)}`, title: item.document, text: ownText };
}

export interface Showing extends Pick<ItemType<GradedItem>, 'copies'> {
  textsOf(item: GradedItem, context: ItemContext, documents: readonly ShownDocument[]): ShownDocument[];
  show(item: GradedItem, context: ItemContext, documents: readonly ShownDocument[]): ShownGraded | null;
}

export function showing(graded: GradedRules): Showing {
  const known = memoizeWeakly<PooledResponse, Map<string, Given>>(() => new Map());

  function partsIn(response: PooledResponse, { question, setup }: ItemContext): Map<string, Given> {
    const byKey = known(response);
    if (byKey.size > 0) return byKey;
    const answer = asDocument(response.answer);
    for (const [place, part] of graded.partsOf(response, question, setup).entries()) {
      const key = gradedKey(part.item);
      if (!byKey.has(key)) byKey.set(key, { ...part, place, answer });
    }
    return byKey;
  }

  /** Where several responses give the item, their texts choose among them, and never their runs. */
  function givenAs(item: GradedItem, context: ItemContext): Given | undefined {
    const all = context.responses.flatMap((response) => partsIn(response, context).get(gradedKey(item)) ?? []);
    const lacksCopy = ({ ownText }: Given): number => Number(ownText === undefined);
    return all.sort((a, b) => lacksCopy(a) - lacksCopy(b) || compareCodePoints(a.answer.text, b.answer.text))[0];
  }

  function copyToRead(given: Given, documents: readonly ShownDocument[]): ShownDocument | null {
    const copy = ownDocument(given);
    return copy && !documents.some(({ id }) => id === given.item.document) ? copy : null;
  }

  return {
    copies: {
      areShown: (rules) => graded.showsCopies?.(rules) ?? false,
      existFor: (item, context) => givenAs(item, context)?.ownText !== undefined,
    },
    textsOf(item, context, documents) {
      const given = givenAs(item, context);
      if (!given) return [];
      const needsAnswer = item.answer !== null || given.span !== undefined;
      return [needsAnswer ? given.answer : null, copyToRead(given, documents)].filter((text) => text !== null);
    },
    show(item, context, documents) {
      const given = givenAs(item, context);
      if (!given) return null;
      const copy = copyToRead(given, documents);
      const { sparse } = graded;
      return {
        scale: item.scale,
        read: copy?.id ?? item.document ?? given.answer.id,
        source: item.document === null ? 'answer' : copy ? 'run' : 'corpus',
        // Among the rows of a document, a place in a response would tell of its run.
        place: item.document === null ? given.place : 0,
        statement: given.statement,
        within: given.span ? { ...given.span, text: given.answer.id } : null,
        minor: given.isMinor ?? false,
        rest: sparse?.scale === item.scale ? sparse.rest : null,
      };
    },
  };
}
