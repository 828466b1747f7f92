import type { Localized } from '../../evaluation/language.js';
import { LABELS, type Question, QUESTION_TYPES, type RunResponse } from '../../evaluation/model.js';
import { byFile, readCorpus } from '../../formats/corpus.js';
import { headOf } from '../../formats/field/detect.js';
import { SQUAD } from '../../formats/field/squad.js';
import { printable } from '../../formats/messages/catalog.js';
import { writeDocument } from '../../formats/native.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import type { InputProblems } from './inputs.js';
import { say } from '../output.js';
import type { BaseJudgment } from '../../evaluation/judging.js';

const COUNTED = {
  questions: { en: 'questions', fr: 'questions' },
  factual: { en: 'factual', fr: 'factuelles' },
  list: { en: 'list', fr: 'listes' },
  definition: { en: 'definition', fr: 'définitions' },
  yesno: { en: 'yes/no', fr: 'oui/non' },
  responses: { en: 'responses', fr: 'réponses' },
  nil: { en: 'NIL', fr: 'NIL' },
  model_labels: { en: 'models’ labels', fr: 'jugements de modèles' },
  judgments: { en: 'judgments', fr: 'jugements' },
  correct: { en: 'correct', fr: 'corrects' },
  incorrect: { en: 'incorrect', fr: 'incorrects' },
  inexact: { en: 'inexact', fr: 'inexacts' },
  unsupported: { en: 'unsupported', fr: 'non justifiés' },
  documents: { en: 'documents', fr: 'documents' },
  patterns: { en: 'patterns', fr: 'motifs' },
  nuggets: { en: 'nuggets', fr: 'pépites' },
  vital: { en: 'vital', fr: 'essentielles' },
} satisfies Record<string, Localized>;

export type Counts = Partial<Record<keyof typeof COUNTED, number>>;

/** The first count is the total, and is shown even if it is zero. */
export function describeCounts(counts: Counts): string {
  const shown = Object.entries(counts).filter(([, count], index) => index === 0 || count > 0);
  const colon = say({ en: ':', fr: ' :' });
  return shown.map(([name, count]) => `${say(COUNTED[name as keyof Counts])}${colon} ${count}`).join(', ');
}

export function countQuestions(questions: readonly Question[]): Counts {
  const byType = QUESTION_TYPES.map((type) => [type, questions.filter((one) => one.type === type).length] as const);
  return { questions: questions.length, ...Object.fromEntries(byType) };
}

export function countNuggets(questions: readonly Pick<Question, 'nuggets'>[]): Counts {
  const all = questions.flatMap(({ nuggets = [] }) => nuggets);
  const vital = all.filter(({ importance }) => importance === 'vital').length;
  return { nuggets: all.length, vital, questions: questions.filter(({ nuggets }) => nuggets).length };
}

export function countResponses(responses: readonly RunResponse[]): Counts {
  const questions = new Set(responses.map(({ question }) => question)).size;
  return { responses: responses.length, questions, nil: responses.filter(({ nil }) => nil).length };
}

export function countJudgments(judgments: readonly BaseJudgment[], modelLabels: readonly unknown[]): Counts {
  const labels = judgments.flatMap((one) => ('label' in one ? [one.label] : []));
  const byLabel = LABELS.map((label) => [label, labels.filter((one) => one === label).length] as const);
  const ofModels = modelLabels.length > 0 && { model_labels: modelLabels.length };
  return { judgments: judgments.length, ...Object.fromEntries(labels.length > 0 ? byLabel : []), ...ofModels };
}

/** Streams a corpus in the native form, counting as it goes. It ends in a refusal if the corpus has an error. */
export async function* corpusLines(source: Source, counts: Counts, problems: InputProblems): AsyncGenerator<string> {
  const found = new ProblemList(source.name);
  counts.documents = 0;
  for await (const document of readCorpus(source, (problem) => found.add(problem))) {
    counts.documents += 1;
    if (found.errorCount === 0) yield writeDocument(document);
  }
  problems.add(byFile(found.sorted()));
  problems.refuseOnErrors();
}

/** Such a file holds both questions and their corpus. */
export async function isSquad(source: Source): Promise<boolean> {
  return !source.files && SQUAD.recognises(await headOf(source));
}

/** A path as one word of a command that the user may paste. */
export function shellWord(path: string): string {
  const shown = printable(path.startsWith('-') && path !== '-' ? `./${path}` : path);
  return /^[\p{L}\p{N}_./:+-]+$/u.test(shown) ? shown : `'${shown.replaceAll("'", "'\\''")}'`;
}
