// Runs one system on one question, against the stand-in, through the real client and the kinds' real answer forms.
import type { Language } from '../../src/evaluation/language.js';
import type { QuestionType } from '../../src/evaluation/model.js';
import { defaultRules, type TaskSetup } from '../../src/evaluation/rules.js';
import type { Step } from '../../src/evaluation/trace.js';
import { classificationForm } from '../../src/kinds/classification/answer-form.js';
import { pairwiseForm } from '../../src/kinds/pairwise/answer-form.js';
import { qaForm } from '../../src/kinds/qa/answer-form.js';
import { type ClientOptions, ModelClient } from '../../src/models/client.js';
import { MODEL_SYSTEMS } from '../../src/systems/index.js';
import { readSettings } from '../../src/systems/settings.js';
import type { Context, Passage, SearchableCorpus } from '../../src/systems/system.js';
import { type Script, type SeenRequest, StandInModel } from './stand-in-model.js';

export interface Trial {
  settings?: Record<string, string | number>;
  question?: string;
  type?: QuestionType;
  language?: Language;
  /** With these, the task is a classification. */
  labels?: string[];
  passages?: Passage[];
  corpus?: SearchableCorpus;
  client?: Partial<ClientOptions>;
}

/** A request that tries a feature, and holds nothing of the task. */
export const isProbe = ({ text }: SeenRequest) => /name for a boat|Name a colour|Copy this sentence/.test(text);

/** Gives these replies in turn, and then the last one again. Probes do not take a turn. */
export function inTurn(...replies: Awaited<ReturnType<Script>>[]): Script {
  let turn = 0;
  return (request) => (isProbe(request) ? 'Petrel' : replies[Math.min(turn++, replies.length - 1)]);
}

export function memoryCache() {
  const replies = new Map<string, unknown>();
  return {
    get: async (digest: string) => replies.get(digest),
    set: async (digest: string, body: unknown) => void replies.set(digest, body),
  };
}

export async function trySystem(model: StandInModel, name: string, trial: Trial = {}) {
  const { language = 'en', labels, passages = [], corpus, type = 'factual' } = trial;
  const system = MODEL_SYSTEMS[name];
  const hasDocuments = Boolean(corpus);
  const rules = { ...defaultRules(hasDocuments), settings: labels ? { labels } : {} };
  const setup: TaskSetup = { language, hasDocuments, rules };
  const form = labels
    ? classificationForm(setup, [])
    : system.gives.includes('story')
      ? pairwiseForm(setup)
      : qaForm(setup);
  const texts = Object.entries(trial.settings ?? {}).map(([key, value]) => [key, String(value)]);
  const endpoint = { name: 'local', url: model.url };
  const context: Context = {
    setup,
    form,
    settings: readSettings(system, Object.fromEntries(texts), false).own,
    model: new ModelClient({ endpoint, model: 'small', retries: 0, ...trial.client }),
    corpus,
    passages: async () => passages,
    images: async () => [],
  };
  const question = { id: 'Q1', text: trial.question ?? 'Where is it?', type, expectedCount: null, fields: {} };
  const first = model.requests.length;
  const { responses, evidence, trace } = await (await system.start(context))(question);
  const steps = (kind: Step['kind']) => trace.filter((step) => step.kind === kind);
  return {
    responses,
    evidence,
    trace,
    steps,
    answers: responses.map(({ answer }) => answer),
    texts: (kind: Step['kind']) => steps(kind).map(({ text }) => text),
    /** Without the probes. */
    calls: model.requests.slice(first).filter((request) => !isProbe(request)),
    planned: await system.plan(question, context),
  };
}
