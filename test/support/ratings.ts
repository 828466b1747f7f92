import { tsv } from './campaign.js';

export const QUESTIONS = tsv(['id', 'text'], ['Q1', 'One?'], ['Q2', 'Two?'], ['Q3', 'Three?'], ['Q4', 'Four?']);

/** It leaves the fourth question unanswered. */
export const RUN = tsv(['question', 'answer'], ['Q1', 'First.'], ['Q2', 'Second.'], ['Q3', 'Third.']);

/** What two judges give. The means are 4.5 and 2, and the third pair is a dispute. */
export const PAIRS = { Q1: [4, 5], Q2: [2, 2], Q3: [1, 5] };

/** The krippendorff package's figures for those pairs. */
export const ALPHAS = { ordinal: -0.13636364, interval: 0.04494382 };
