// The library: what the commands use to read files and to score them. Whatever is exported here stays as it is.
export { type AnswerMatch, matchAnswer } from '../evaluation/answer-match.js';
export type { Language, Localized } from '../evaluation/language.js';
export type { CorpusDocument, Label, Question, QuestionType, RunResponse, Unit } from '../evaluation/model.js';
export { defaultRules, type TaskRules, type TaskSetup } from '../evaluation/rules.js';
export { scoreTask } from '../kinds/qa/scoring/score-task.js';
export type { MeasureInfo, RunInput, RunScores, Score, TaskScores } from '../evaluation/scores.js';
export { cohenKappa, fleissKappa, krippendorffAlpha } from '../evaluation/statistics/coefficients.js';
export { readCorpus } from '../formats/corpus.js';
export { fileSource } from '../formats/disk.js';
export { readJudgments } from '../kinds/qa/read-judgments.js';
export { hasErrors, type Problem, showProblem } from '../formats/problem.js';
export { readQuestions } from '../formats/questions.js';
export { bufferSource, type Source } from '../formats/source.js';
export type { Item, Judgment, AnswersInput as ScoringInput } from '../kinds/qa/item.js';
export { checkRun } from '../kinds/qa/check-run.js';
export { bleu1, bleuCounts, distinctTrigrams, rougeL, tokensOf } from '../kinds/text/overlap.js';
