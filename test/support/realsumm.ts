/** `nuggets_all` with three judges and a majority. The value is the publishers' figure, and the upper bound counts ties as given. */
export const REALSUMM_SCORES = {
  bart: [0.483495, 0.491471],
  'bottom-up': [0.317269, 0.323699],
  'fast-abs-rl-rerank': [0.39897, 0.412123],
  'presumm-abs': [0.405778, 0.418872],
  'presumm-trans-abs': [0.374133, 0.389292],
  'ptr-generator-pointer-gen-cov': [0.3551, 0.363719],
  semsim: [0.561821, 0.563071],
  't5-11b': [0.461662, 0.475496],
  't5-large': [0.434865, 0.441108],
  'two-stage-rl': [0.405889, 0.410539],
  'unilm-v1': [0.450901, 0.457679],
  'unilm-v2': [0.456536, 0.458536],
};

/** By run, to six decimals, from the scores that the command prints. */
export function realsummScoresIn(scores) {
  const rows = scores.filter(({ measure, subset }) => measure === 'nuggets_all' && subset === 'all');
  return Object.fromEntries(rows.map(({ run, value, upper }) => [run, [value, upper].map((one) => +one.toFixed(6))]));
}
