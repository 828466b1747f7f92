import type { Scale } from '../../evaluation/judging.js';
import { both } from '../../evaluation/language.js';
import type { Nugget, Question, RunResponse } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { digestOf, type GradedItem, gradedKey } from '../graded/item.js';
import type { Part } from '../graded/rules.js';
import { BETWEEN_SENTENCES, copiesIn, sentencesOf } from './sentences.js';
import { canReadDocuments, settingsIn } from './settings.js';

export const COVERAGE: Scale = {
  id: 'coverage',
  title: both('Does the answer give the nugget?', 'La réponse donne-t-elle la pépite ?'),
  categories: [
    { value: 'full', title: both('Given', 'Donnée'), number: 1, credited: true },
    { value: 'partial', title: both('Partly given', 'En partie donnée'), number: 0.5 },
    { value: 'none', title: both('Absent', 'Absente'), number: 0 },
  ],
};

export const SUPPORT: Scale = {
  id: 'support',
  title: both('Does the document support the sentence?', 'Le document étaye-t-il la phrase ?'),
  categories: [
    { value: 'full', title: both('Supported', 'Étayée'), number: 1, credited: true },
    { value: 'partial', title: both('Partly supported', 'En partie étayée'), number: 0.5 },
    { value: 'none', title: both('Not supported', 'Non étayée'), number: 0 },
  ],
};

/** `answer` is a digest. */
export function coverageItem(question: string, answer: string, { id, text }: Pick<Nugget, 'id' | 'text'>): GradedItem {
  return { question, scale: COVERAGE.id, answer, document: null, part: id, wording: text };
}

export function supportItem(question: string, sentence: string, document: string): GradedItem {
  return { question, scale: SUPPORT.id, answer: null, document, part: null, wording: sentence };
}

export function isOnFormerNugget(item: GradedItem, { id, nuggets = [] }: Question): boolean {
  const { answer } = item;
  return answer !== null && !nuggets.some((nugget) => gradedKey(coverageItem(id, answer, nugget)) === gradedKey(item));
}

export const nuggetPartId = ({ id }: Nugget): string => `nugget ${id}`;
/** `place` is the sentence's, from 0. */
export const citationPartId = (place: number, document: string): string => `sentence ${place + 1} ${document}`;

function coverageParts(answer: string, { id: question, nuggets = [] }: Question): Part[] {
  const digest = digestOf(answer);
  return nuggets.map((nugget) => ({
    id: nuggetPartId(nugget),
    item: coverageItem(question, digest, nugget),
    statement: nugget.text,
    isMinor: nugget.importance === 'okay',
  }));
}

function supportParts(response: RunResponse, setup: TaskSetup): Part[] {
  const { citations: judged, run_documents: runDocuments } = settingsIn(setup.rules);
  const copies = runDocuments === 'shown' ? copiesIn(response) : null;
  const isAsked = judged !== 'none' && canReadDocuments(setup);
  let start = 0;
  return sentencesOf(response).flatMap(({ text, citations }, place) => {
    const span = { start, end: start + text.length };
    if (text !== '') start = span.end + BETWEEN_SENTENCES.length;
    return citations.map((document, at) => ({
      id: citationPartId(place, document),
      item: supportItem(response.question, text, document),
      statement: text,
      span,
      isUnpooled: !isAsked || (judged === 'first' && at > 0),
      ownText: copies?.get(document),
    }));
  });
}

/** One for each nugget, then one for each citation. */
export function partsOf(response: RunResponse, question: Question, setup: TaskSetup): Part[] {
  if (response.answer === null) return [];
  return [...coverageParts(response.answer, question), ...supportParts(response, setup)];
}
