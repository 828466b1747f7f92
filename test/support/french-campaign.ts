import { run } from './campaign.js';
import type { Decide } from './judging-page.js';

const LOIRE = 'La Loire est le plus long fleuve de France';
const SEINE = 'La Seine traverse Paris';
const BIRTH = 'Victor Hugo est né à Besançon en 1802';
const NOVEL = 'Il publie le roman Les Misérables en 1862';

export const CORPUS = [
  { id: 'D1', title: 'Fleuves', text: `${LOIRE}. ${SEINE}.` },
  { id: 'D2', title: 'Écrivains', text: `${BIRTH}. ${NOVEL}.` },
]
  .map((document) => `${JSON.stringify(document)}\n`)
  .join('');

export const QUESTIONS = `id\ttype\ttext\tanswers
Q1\tfactual\tQuel est le plus long fleuve de France ?\tLoire
Q2\tfactual\tOù est né Victor Hugo ?\tBesançon
Q3\tfactual\tQuel roman Victor Hugo publie-t-il en 1862 ?\tLes Misérables
`;

/** Both judges find it inexact, and an appeal makes it correct. */
export const APPEALED = 'à Besançon en 1802';
/** The judges disagree on it, and the adjudicator finds it correct. */
export const DISPUTED = 'le roman Les Misérables';

export const RUN = run(
  ['Q1', 1, 'D1', 'Seine', SEINE],
  ['Q1', 2, 'D1', 'Loire', LOIRE],
  ['Q2', 1, 'D2', APPEALED, BIRTH],
  ['Q3', 1, 'D2', '1862', NOVEL],
  ['Q3', 2, 'D2', 'roman', NOVEL],
  ['Q3', 3, 'D2', DISPUTED, NOVEL],
);

// The first correct answer is at rank 2 on Q1 and 3 on Q3. Q2 has none until the appeal, then one at rank 1.
/** (1/2 + 0 + 1/3) / 3 = 5/18 */
export const PRELIMINARY_MRR = '0,2778';
/** (1/2 + 1 + 1/3) / 3 = 11/18 */
export const FINAL_MRR = '0,6111';

export function decide(onDisputed: string): Decide {
  return ({ unit, answer, passage }) => {
    if (unit === 'passage') return passage === SEINE ? 'incorrect' : 'correct';
    return { Loire: 'correct', [APPEALED]: 'inexact', [DISPUTED]: onDisputed }[answer] ?? 'incorrect';
  };
}
