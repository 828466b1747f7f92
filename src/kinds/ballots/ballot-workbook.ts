import type { Localized } from '../../evaluation/language.js';
import {
  COMMENT,
  ID,
  KNOWN_ANSWERS,
  LABEL,
  partsOf,
  QUESTION,
  type RowContext,
  SCALE,
  type WorkbookLayout,
  type WorkbookRow,
  type WorkbookText,
} from '../../outputs/judge-workbook/columns.js';

type ShownBallot = Record<'facts' | 'texts', { title: Localized; body: string }[]> & { id: string };

const referenceOf = ({ id }: ShownBallot): string => id.slice(0, 8);

function textsOf(ballot: ShownBallot, { language }: RowContext): WorkbookText[] {
  const id = referenceOf(ballot);
  return [...ballot.facts, ...ballot.texts].map(({ title, body }) => ({ id, title: title[language], text: body }));
}

function openings({ item }: WorkbookRow<ShownBallot>, context: RowContext): string {
  const opening = ({ title, text }: WorkbookText): string => {
    const [first, second] = partsOf(text);
    return `${title}\n${first}${second === undefined ? '' : ' …'}`;
  };
  return textsOf(item, context).map(opening).join('\n\n');
}

/** Ballots, in a judge's workbook: one row for each field that takes one choice. */
export const ballotWorkbook: WorkbookLayout<ShownBallot> = {
  instructions: [
    [
      { en: 'Ballots', fr: 'Bulletins' },
      {
        en: 'A ballot counts once all its rows have a label. The Documents sheet has its texts in full, under the reference in the Ballot column.',
        fr: 'Un bulletin compte une fois que toutes ses lignes ont un jugement. La feuille Documents en donne les textes en entier, sous la référence de la colonne Bulletin.',
      },
    ],
  ],
  columns: [
    QUESTION,
    KNOWN_ANSWERS,
    SCALE,
    LABEL,
    COMMENT,
    { name: 'texts', header: { en: 'Texts', fr: 'Textes' }, width: 90, wrap: true, textOf: openings },
    {
      name: 'ballot',
      header: { en: 'Ballot', fr: 'Bulletin' },
      formerHeader: { en: 'Document', fr: 'Document' },
      width: 12,
      textOf: ({ item }) => referenceOf(item),
      checkedText: referenceOf,
    },
    ID,
  ],
  inReadingOrder: (rows) => rows.toSorted((a, b) => a.item.id.localeCompare(b.item.id)),
  textsOf,
};
