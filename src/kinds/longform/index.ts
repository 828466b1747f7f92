import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import type { RunResponse } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { ScoringInput } from '../../evaluation/scores.js';
import { freeText } from '../fields.js';
import { gradedKind } from '../graded/graded-kind.js';
import type { GradedJudgment } from '../graded/item.js';
import { gradeRuns } from '../graded/judge.js';
import { QUESTION_COLUMN } from '../run-lines.js';
import { checkRun } from './check-run.js';
import { graded } from './graded.js';
import { NUGGET_TABLE, readQuestionsAlone } from './nugget-table.js';
import { score } from './score.js';
import { SETTINGS } from './settings.js';
import { setupFromFiles } from './setup-from-files.js';
import { valueOf } from './value.js';

const RESPONSE = z.object({
  question: QUESTION_COLUMN,
  answer: freeText(
    'A text, or a JSON array of sentences, each with its "text" and the ids of the documents that it cites under "citations". Runs in TREC RAG’s layouts are also read as they are.',
    'Un texte, ou un tableau JSON de phrases, chacune avec son « text » et, sous « citations », les identifiants des documents qu’elle cite. Les runs aux formats de TREC RAG sont aussi lus tels quels.',
  ),
});

const SAMPLE_SENTENCES = {
  en: ['Europa is a moon of Jupiter.', 'An ocean lies under its ice.'],
  fr: ['Europe est une lune de Jupiter.', 'Un océan s’étend sous sa glace.'],
};

function sampleRun({ language }: TaskSetup): string {
  const answer = SAMPLE_SENTENCES[language].map((text, at) => ({ text, citations: [`DOC-${at + 1}`] }));
  return `question\tanswer\nSAMPLE-1\t${JSON.stringify(answer)}\n`;
}

/** The documents that a run brings may be large, and under a licence. Results and packages do without them. */
function withoutCopies(response: RunResponse): RunResponse {
  const { documents, ...extras } = response.extras ?? {};
  return documents === undefined ? response : { ...response, extras };
}

/** Answers in sentences that cite documents, as in TREC RAG. Judges look for nuggets, and check the citations. */
export const longform = gradedKind({
  id: 'longform',
  title: both('Long answers with citations', 'Réponses longues avec citations'),
  summary: both(
    'Systems answer in sentences that cite documents. Judges say which key facts each answer gives, and whether its sources support it.',
    'Les systèmes répondent par des phrases qui citent des documents. Des juges disent quels faits attendus donne chaque réponse, et si ses sources l’étayent.',
  ),
  settings: SETTINGS,
  graded,
  readQuestions: readQuestionsAlone,
  questionTables: NUGGET_TABLE,
  response: () => RESPONSE,
  checkRun,
  sampleRun,
  setupFromFiles: (context, files) => setupFromFiles(graded, context, files),
  judge(input: ScoringInput<GradedJudgment>) {
    const given = input.runs.map((run) => ({ ...run, responses: run.responses.map(withoutCopies) }));
    const { questions, runs } = gradeRuns(graded, { ...input, runs: given });
    return { questions: questions.map((question) => ({ question })), runs };
  },
  valueOf,
  score,
});
