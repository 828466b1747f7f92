import { setImmediate as pause } from 'node:timers/promises';
import { groupBy } from '../../../evaluation/collections.js';
import type { RunResponse } from '../../../evaluation/model.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { analyse } from './analysis.js';
import { extractAnswers } from './answers.js';
import type { Analysis, AskedQuestion, Passage, SearchableCorpus } from './model.js';
import { selectPassages, weigh } from './passages.js';

const MOST_PASSAGES = 20;

export interface Stages {
  analysis: Analysis[];
  passages: Passage[];
  answers: RunResponse[];
}

export interface BaselineOptions {
  /** Stands in for a stage. A question that a given analysis omits is analysed; one that the others omit gets NIL. */
  given?: Partial<Stages>;
  onProgress?: (done: number) => void;
}

export async function runBaseline(
  questions: readonly AskedQuestion[],
  corpus: SearchableCorpus,
  setup: TaskSetup,
  { given = {}, onProgress }: BaselineOptions = {},
): Promise<Stages> {
  const { language, rules } = setup;
  const analyses = new Map(given.analysis?.map((one) => [one.question, one]));
  const givenPassages = given.passages && groupBy(given.passages, ({ question }) => question);
  const givenAnswers = given.answers && groupBy(given.answers, ({ question }) => question);
  const stages: Stages = { analysis: [], passages: [], answers: [] };
  for (const question of questions) {
    await pause();
    const analysis = analyses.get(question.id) ?? analyse(question, language);
    const weights = await weigh(analysis, corpus, language);
    const count = Math.min(MOST_PASSAGES, Math.max(5, rules.maxAnswers[question.type]));
    const passages = givenPassages
      ? (givenPassages.get(question.id) ?? [])
      : await selectPassages(analysis, { corpus, language, weights, maxLength: rules.maxPassage, count });
    const answers =
      givenAnswers?.get(question.id) ??
      extractAnswers(question, analysis, givenAnswers ? [] : passages, weights, setup);
    stages.analysis.push(analysis);
    stages.passages.push(...passages);
    stages.answers.push(...answers);
    onProgress?.(stages.analysis.length);
  }
  return stages;
}
