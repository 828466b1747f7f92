import { expect, test } from '@jest/globals';
import { withoutNames } from '../../src/results/blanking.js';

test.each([
  ['1', 'Run 1 came on 15 January, at 11:01.', 'Run […] came on 15 January, at 11:01.'],
  ['1', 'It went from 0.1 to 1.5, then 1,000, on 1/2/2027.', 'It went from 0.1 to 1.5, then 1,000, on 1/2/2027.'],
  ['1.5', 'Run 1.5 came on 15 January.', 'Run […] came on 15 January.'],
  ['run-1', 'Run 1, run1 and RUN_1, but not run12.', '[…], […] and […], but not run12.'],
  ['Lutèce', 'LUTECE, lutece2 and l’équipe Lutèce; Lutècien.', '[…], […]2 and l’équipe […]; Lutècien.'],
  ['art', 'A smart article by art.', 'A smart article by […].'],
  ['清华', '感谢清华的参与', '感谢[…]的参与'],
  ['(*)', 'Thanks, (*)!', 'Thanks, […]!'],
])('the name "%s" is blanked whole out of "%s"', (name, text, blanked) => {
  expect(withoutNames(text, [name])).toBe(blanked);
});
