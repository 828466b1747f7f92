/** Enough for a sentence and a label on each scale. A model that thinks aloud first needs more. */
export const DEFAULT_REPLY_TOKENS = 400;
export const MOST_REPLY_TOKENS = 100_000;

/** The judged questions of a package on which a grader's error is measured. */
export const DEFAULT_CHECKED_QUESTIONS = 100;
