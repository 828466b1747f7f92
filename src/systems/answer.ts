import { both } from '../evaluation/language.js';
import type { Step } from '../evaluation/trace.js';
import { withoutThoughts } from './replies.js';
import { searchPassages } from './retrieval/bm25.js';
import type { Answer, AskedQuestion, Context, Passage } from './system.js';

export interface Outcome {
  /** The model's answer, without its reasoning. Null if it gave none. */
  text: string | null;
  /** Those that it read, best first. */
  passages?: readonly Passage[];
  trace: Step[];
}

const PASSAGES_TRIED = 5;

const NOT_READ = both('No answer could be read in the reply.', 'Aucune réponse n’a pu être lue dans ce texte.');
const CITED_AFTERWARDS = both(
  'The model read no document. The one that is cited was searched for afterwards.',
  'Le modèle n’a lu aucun document. Celui qui est cité a été cherché après coup.',
);

/** Turns a model's answer into the responses of the task's kind. */
export async function answerOf(context: Context, question: AskedQuestion, outcome: Outcome): Promise<Answer> {
  const { form, corpus } = context;
  const { language } = context.setup;
  const { passages = [], trace } = outcome;
  const evidence = [...new Set(passages.map(({ document }) => document))];
  if (outcome.text === null) return { responses: [], evidence, trace };

  const text = withoutThoughts(outcome.text).replaceAll('\0', '').toWellFormed().normalize('NFC').trim();
  const lacksSource = form.citesPassages && passages.length === 0 && text !== '';
  const query = `${question.text} ${text}`;
  const sources = lacksSource ? await searchPassages(query, PASSAGES_TRIED, { corpus, language }) : passages;
  const responses = text === '' ? [] : form.read(text, question, sources);
  const isCited = lacksSource && responses.some(({ document }) => document !== null);
  const note = responses.length === 0 ? NOT_READ : isCited && CITED_AFTERWARDS;
  return { responses, evidence, trace: note ? [...trace, { kind: 'note', text: note[language] }] : trace };
}
