/**
 * Of 301 questions, the responses that are correct and those without a verdict, as the set's notes count them. The
 * notes' loose rule drops every mark, and gives DPR 175 and 10. Ours keeps those in numbers, so it lends seven fewer.
 */
export const NQ301_COUNTS = {
  'text-davinci-003-fewshot-n64': { exact: [227, 4], loose: [227, 1] },
  'text-davinci-003-zeroshot': { exact: [210, 6], loose: [214, 0] },
  'ance-plus-fid': { exact: [197, 1], loose: [197, 1] },
  'contriever-fid': { exact: [199, 1], loose: [199, 1] },
  dpr: { exact: [164, 39], loose: [174, 17] },
  emdr2: { exact: [218, 29], loose: [220, 27] },
  evigen: { exact: [201, 2], loose: [201, 2] },
  'fid-kd': { exact: [220, 1], loose: [220, 1] },
  fid: { exact: [194, 1], loose: [194, 1] },
  'gar-plus-fid': { exact: [207, 1], loose: [207, 1] },
  r2d2: { exact: [214, 1], loose: [214, 1] },
  'rocketv2-fid': { exact: [210, 2], loose: [210, 2] },
};
