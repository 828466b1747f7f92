// Sets a system to work on a task. The key stops here. Load this file with `import()`, so that only its users pay.
import type { Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import { entriesIn } from '../evaluation/options.js';
import type { KindId, TaskSetup } from '../evaluation/rules.js';
import { quoteEn, quoteFr } from '../formats/messages/catalog.js';
import type { Estimate, ModelClient } from '../models/client.js';
import type { Sent } from '../models/wording.js';
import type { ImageSource } from '../systems/images.js';
import { MODEL_SYSTEMS } from '../systems/index.js';
import { type DocumentSources, retrieverFor, withoutModel } from '../systems/retrieval/retriever.js';
import { type Assignment, type Clients, estimateRuns, makeRuns, plannedRuns, type Results } from '../systems/runner.js';
import { type ChosenSettings, readSettings } from '../systems/settings.js';
import {
  type AnswerForm,
  type AskedQuestion,
  type Output,
  type SearchableCorpus,
  type System,
  SystemRefusal,
} from '../systems/system.js';
import { classificationForm } from './classification/answer-form.js';
import { decomposedForm } from './decomposed/answer-form.js';
import { kindOf, takesImages } from './index.js';
import { longformForm } from './longform/answer-form.js';
import { pairwiseForm } from './pairwise/answer-form.js';
import { probesForm } from './probes/answer-form.js';
import { qaForm } from './qa/answer-form.js';
import { rules } from './qa/baseline/system.js';
import { isAmong, releasedFields } from './released-columns.js';
import { textForm } from './text/answer-form.js';

export const SYSTEMS: Readonly<Record<string, System>> = { rules, ...MODEL_SYSTEMS };

interface Answering {
  takes: readonly Output[];
  formFor(setup: TaskSetup, questions: readonly Question[]): AnswerForm;
}

const ANSWERING: Partial<Record<KindId, Answering>> = {
  qa: { takes: ['short-answer', 'extract'], formFor: qaForm },
  text: { takes: ['short-answer'], formFor: textForm },
  classification: { takes: ['short-answer'], formFor: classificationForm },
  longform: { takes: ['long-answer'], formFor: longformForm },
  decomposed: { takes: ['recall'], formFor: decomposedForm },
  probes: { takes: ['recall'], formFor: probesForm },
  pairwise: { takes: ['story'], formFor: pairwiseForm },
};

export function fits({ gives }: System, kind: KindId): boolean {
  return gives.some((output) => ANSWERING[kind]?.takes.includes(output));
}

export interface SystemChoice {
  system: string;
  kind: KindId;
  settings: Readonly<Record<string, string>>;
}

export interface RunRequest extends SystemChoice {
  setup: TaskSetup;
  questions: readonly Question[];
  sources: DocumentSources & { corpus?: SearchableCorpus; image?: ImageSource };
}

export interface Work {
  /** Those of the runs that it will make. */
  names: string[];
  sent: Sent[];
  estimate(model: ModelClient, embeddings?: ModelClient): Promise<Estimate>;
  run(clients: Clients): Promise<Results>;
}

const NO_CORPUS: SearchableCorpus = {
  rank: () => Promise.resolve([]),
  frequencies: (terms) => Promise.resolve({ documentCount: 0, frequencies: terms.map(() => 0) }),
  documents: () => Promise.resolve([]),
};

const CONDITION = /^(none|top-\d+|gold|missing|irrelevant)$/;

function refuse(text: Localized): never {
  throw new SystemRefusal(text);
}

/** The refusals that need neither questions nor documents. */
export function chooseSystem({ system: name, kind, settings }: SystemChoice): {
  system: System;
  settings: ChosenSettings;
} {
  const system = Object.hasOwn(SYSTEMS, name) ? SYSTEMS[name] : undefined;
  if (!system || !fits(system, kind)) {
    const fitting = Object.entries(SYSTEMS).flatMap(([one, other]) => (fits(other, kind) ? one : []));
    refuse({
      en: `There is no system ${quoteEn(name)} for the kind "${kind}". Those for it: ${fitting.join(', ') || 'none'}.`,
      fr: `Il n’y a pas de système ${quoteFr(name)} pour le genre « ${kind} ». Ceux de ce genre : ${fitting.join(', ') || 'aucun'}.`,
    });
  }
  return { system, settings: readSettings(system, settings, takesImages(kindOf(kind))) };
}

/** What teams get of each question, less its evidence condition: which documents are the gold ones is a key too. */
function withoutKeys({ kind, setup, questions }: RunRequest): {
  asked: AskedQuestion[];
  conditions: Map<string, string[]>;
} {
  const listsDocuments = 'evidence' in kindOf(kind).question.shape;
  const conditions = new Map<string, string[]>();
  const asked = questions
    .filter(({ withdrawn }) => withdrawn === null)
    .map(({ id, text, type, expectedCount, tags }) => {
      const fields = releasedFields({ kind, rules: setup.rules }, { tags });
      const { condition = '', evidence = '', ...others } = fields;
      const hasCondition = CONDITION.test(condition) || (listsDocuments && evidence !== '');
      if (hasCondition) conditions.set(id, entriesIn(evidence)?.filter(Boolean) ?? [evidence]);
      return { id, text, type, expectedCount, fields: hasCondition ? others : fields };
    });
  return { asked, conditions };
}

/** The model also reads the columns that the organizers chose to release, such as a context. */
function withReleasedColumns(form: AnswerForm, { kind, setup }: RunRequest): AnswerForm {
  const own = kindOf(kind).question.shape;
  const isShown = (name: string): boolean => isAmong(setup.rules.released ?? [], name) && !Object.hasOwn(own, name);
  const show = (question: AskedQuestion): string => {
    const further = Object.entries(question.fields).filter(([name]) => isShown(name));
    return [...further.map(([name, text]) => `${name}: ${text}`), form.show(question)].join('\n');
  };
  return { ...form, show };
}

/** Sends nothing, and throws a `SystemRefusal` if the system cannot run on this task. */
export async function planRuns(request: RunRequest): Promise<Work> {
  const { system: name, kind, setup, sources } = request;
  const { system, settings } = chooseSystem(request);
  const { asked: questions, conditions } = withoutKeys(request);
  const form = ANSWERING[kind]?.formFor(setup, request.questions);
  if (!form) throw new Error(`the kind ${kind} has no answer form`);
  if (questions.length === 0)
    refuse({ en: 'There is no question to answer.', fr: 'Il n’y a aucune question à traiter.' });
  if (!sources.corpus && (system.reads !== 'nothing' || form.citesPassages)) {
    refuse({
      en: `The system ${name} needs a corpus, and has none.`,
      fr: `Il faut un corpus au système ${name}, et il n’en a pas.`,
    });
  }
  if (system.reads === 'corpus' && system.plan && conditions.size > 0) {
    refuse({
      en: `The system ${name} searches the whole corpus, so it cannot keep to the questions’ evidence conditions. Choose rag.`,
      fr: `Le système ${name} cherche dans tout le corpus : il ne peut pas s’en tenir aux documents donnés avec les questions. Choisissez rag.`,
    });
  }

  const corpus = sources.corpus ?? NO_CORPUS;
  const retriever =
    system.reads === 'passages'
      ? await retrieverFor(questions, conditions, settings.runner, { ...sources, corpus, language: setup.language })
      : withoutModel(() => Promise.resolve([]));
  const images = settings.runner.images && takesImages(kindOf(kind)) && questions.some(({ fields }) => fields['image']);
  const assignment: Assignment = {
    name,
    system,
    setup,
    questions,
    corpus,
    retriever,
    settings: { ...settings, runner: { ...settings.runner, images } },
    form: withReleasedColumns(form, request),
    image: sources.image,
  };
  const sent: (Sent | false)[] = ['questions', system.reads !== 'nothing' && 'documents', images && 'images'];
  return {
    names: plannedRuns(assignment).map((run) => run.name),
    sent: sent.filter((one) => one !== false),
    estimate: (model, embeddings) => estimateRuns(assignment, model, embeddings),
    run: (clients) => makeRuns(assignment, clients),
  };
}
