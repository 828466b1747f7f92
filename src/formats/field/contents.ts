/** What a file may hold. Every command starts by listing these, so they stand apart from the readers. */
export const CONTENTS = ['questions', 'run', 'judgments', 'corpus', 'patterns', 'nuggets'] as const;
export type Content = (typeof CONTENTS)[number];
