import { groupBy } from '../../../../../src/evaluation/collections';
import { textKey, yesNoKey } from '../../../../../src/evaluation/keys';
import type { Language } from '../../../../../src/evaluation/language';
import { cluster, type Extract, extractsOf } from './extracts';
import type { QuestionView, ViewItem } from './question-view';
import { holds, nearIdentical, phraseOf } from './words';

/** A place for the cursor. Each item has one. */
export interface Row {
  key: string;
  item: ViewItem;
  /** The key of its group. */
  group: string;
  /** The answer item that a passage stands under. */
  parent: ViewItem | null;
  /** Every answer item that a passage was given with. */
  givers: ViewItem[];
  extract: Extract | null;
  holdsKnownAnswer: boolean;
  holdsItsAnswer: boolean;
  /** The passages of an answer that have no row under it. */
  context: string[];
}

/** The rows of one answer, by document, or the passages of one document that stand under no answer. */
export interface RowGroup {
  key: string;
  rows: Row[];
  /** Its answer is near-identical to one just above. */
  variant: boolean;
}

/** A passage that another one holds adds nothing to read. */
function longest(passages: readonly string[]): string[] {
  return passages.filter((passage) => !passages.some((other) => other !== passage && other.includes(passage)));
}

/** The order depends on the texts alone, so it says nothing of runs or ranks. */
export function groupRows({ question, items, documents }: QuestionView, language: Language): RowGroup[] {
  const inOrder = new Intl.Collator(language, { numeric: true }).compare;
  const phrase = (text: string | null): string => phraseOf(text ?? '', language);
  const known = question.answers.filter((answer) => answer !== 'NIL').map(phrase);
  const sorted = items.toSorted(
    (a, b) => inOrder(a.document ?? '', b.document ?? '') || inOrder(a.passage ?? '', b.passage ?? ''),
  );
  const answerKey = ({ answer }: ViewItem): string =>
    (question.type === 'yesno' ? yesNoKey(answer ?? '') : null) ?? textKey(answer ?? '');
  const byUnit = groupBy(sorted, ({ unit }) => unit);
  const answers = [...groupBy(byUnit.get('answer') ?? [], answerKey)]
    .map(([key, group]) => ({ key, phrase: phrase(key), items: group }))
    .sort((a, b) => inOrder(a.phrase, b.phrase) || inOrder(a.key, b.key));

  const given = answers.flatMap((answer) =>
    answer.items.flatMap((item) => item.passageItems.map((passage) => ({ passage, item, phrase: answer.phrase }))),
  );
  const giversOf = groupBy(given, ({ passage }) => passage);
  const likeKnown = (one: { phrase: string }): number =>
    2 * Number(known.includes(one.phrase)) + Number(known.some((other) => nearIdentical(other, one.phrase)));
  // An extract stands under one answer only: the likeliest to be right, as it is then read for that answer.
  const homes = groupBy(extractsOf(byUnit.get('passage') ?? [], documents), ({ passages }) => {
    const givers = passages.flatMap(({ item }) => giversOf.get(item.id) ?? []);
    return givers.sort((a, b) => likeKnown(b) - likeKnown(a))[0]?.item ?? null;
  });

  const passageRows = (extracts: readonly Extract[], group: string, parent: ViewItem | null): Row[] =>
    extracts.flatMap((extract) =>
      extract.passages.map(({ item }) => {
        const words = phrase(item.passage);
        return {
          key: item.id,
          item,
          group,
          parent,
          extract,
          context: [],
          givers: (giversOf.get(item.id) ?? []).map((giver) => giver.item),
          holdsKnownAnswer: known.some((answer) => holds(words, answer)),
          holdsItsAnswer: parent !== null && holds(words, phrase(parent.answer)),
        };
      }),
    );
  const answerRows = (item: ViewItem, group: string): Row[] => {
    const below = passageRows(homes.get(item) ?? [], group, item);
    const shown = new Set(below.map((row) => textKey(row.item.passage ?? '')));
    const context = longest(item.passages.filter((passage) => !shown.has(textKey(passage))));
    const plain = { parent: null, givers: [], extract: null, holdsKnownAnswer: false, holdsItsAnswer: false };
    return [{ key: item.id, item, group, context, ...plain }, ...below];
  };

  const families = cluster(answers, (head, answer) => nearIdentical(head.phrase, answer.phrase));
  const answerGroups = families.flatMap((family) =>
    family.map((answer, index) => {
      const key = `answer ${answer.key}`;
      return { key, rows: answer.items.flatMap((item) => answerRows(item, key)), variant: index > 0 };
    }),
  );
  const alone = groupBy(homes.get(null) ?? [], ({ passages }) => `document ${passages[0]?.item.document}`);
  const passageGroups = [...alone].map(([key, set]) => ({ key, rows: passageRows(set, key, null), variant: false }));
  return [...answerGroups, ...passageGroups];
}
