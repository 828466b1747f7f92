// Runs a system on a task's questions, for the command and for the server alike.
// It keeps nothing itself. A run resumes from the client's cache, where a reply is found only by its endpoint, its
// model and its whole request: the work of other settings or questions cannot be taken for this run's.
import type { Localized } from '../evaluation/language.js';
import type { RunResponse } from '../evaluation/model.js';
import type { Step } from '../evaluation/trace.js';
import type { Estimate, ModelClient, Skipped } from '../models/client.js';
import { ModelError } from '../models/model-error.js';
import type { ModelRequest } from '../models/requests.js';
import { imagesOf, type ImageSource } from './images.js';
import type { Retriever } from './retrieval/retriever.js';
import { linesOf, traceAllowance } from './run-lines.js';
import type { ChosenSettings } from './settings.js';
import type { AskedQuestion, Context, Model, System } from './system.js';

export interface Assignment extends Pick<Context, 'setup' | 'form' | 'corpus'> {
  name: string;
  system: System;
  settings: ChosenSettings;
  questions: readonly AskedQuestion[];
  retriever: Retriever;
  image: ImageSource | undefined;
}

export interface SystemRun {
  name: string;
  /** The name of the run that this one varies, and how. */
  variantOf: string | null;
  difference: Localized | null;
  responses: RunResponse[];
}

export interface Clients {
  model?: ModelClient;
  embeddings?: ModelClient;
  onProgress?: (done: number, total: number) => void;
  /** Gets each trace whole, which a run's cell may be too small for. */
  onTrace?: (entry: { run: string; question: string; trace: Step[] }) => void;
}

export interface Results {
  runs: SystemRun[];
  /** The questions to which the system found no answer, over all the runs. */
  unanswered: number;
  /** Those whose call failed. They have no line, and running it again asks only them. */
  failed: Skipped;
}

type PlannedRun = Omit<SystemRun, 'responses'> & { settings: unknown };

export function plannedRuns({ name, system, settings, questions }: Assignment): PlannedRun[] {
  const first = { name, variantOf: null, difference: null, settings: settings.own };
  const variant = system.variant?.(questions, settings.own);
  if (!variant) return [first];
  const { suffix, difference } = variant;
  return [first, { name: `${name}-${suffix}`, variantOf: name, difference, settings: variant.settings }];
}

function withRoomToThink<Request extends ModelRequest>(request: Request, { settings }: Assignment): Request {
  return 'messages' in request ? { ...request, maxTokens: request.maxTokens + settings.runner.thinking } : request;
}

function modelOf(client: ModelClient | undefined, assignment: Assignment): Model {
  const open = (): ModelClient => {
    if (client) return client;
    throw new Error(`${assignment.name} was given no model`);
  };
  return {
    model: client?.model ?? '',
    endpoint: client?.endpoint ?? '',
    chat: (request) => open().chat(withRoomToThink(request, assignment)),
    complete: (request) => open().complete(request),
  };
}

function contextOf(
  assignment: Assignment,
  run: PlannedRun,
  passages: Context['passages'],
  client?: ModelClient,
): Context {
  const { setup, form, corpus, settings, image } = assignment;
  const images: Context['images'] = async (question) => (settings.runner.images ? imagesOf(question, image) : []);
  return { setup, form, corpus, passages, images, settings: run.settings, model: modelOf(client, assignment) };
}

/** Null if the work needs a reply that the cache lacks. */
async function fromCache<Result>(work: () => Promise<Result> | Result): Promise<Result | null> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ModelError) return null;
    throw error;
  }
}

/** Sends nothing. The questions that the cache can answer to the end count for no call. */
export async function estimateRuns(
  assignment: Assignment,
  model: ModelClient,
  embeddings?: ModelClient,
): Promise<Estimate> {
  const { system, questions, retriever } = assignment;
  const cached = model.cacheOnly();
  const found = await fromCache(() => retriever.open(embeddings?.cacheOnly()));
  async function* requests(): AsyncGenerator<ModelRequest> {
    for (const run of plannedRuns(assignment)) {
      const context = contextOf(assignment, run, found ?? retriever.guess, cached);
      const answer = found && (await fromCache(() => system.start(context)));
      for (const question of questions) {
        if (answer && (await fromCache(() => answer(question)))) continue;
        for (const request of (await system.plan?.(question, context)) ?? [])
          yield withRoomToThink(request, assignment);
      }
    }
  }
  const chats = await model.estimate(requests());
  const vectors = await embeddings?.estimate(retriever.requests);
  return {
    calls: chats.calls + (vectors?.calls ?? 0),
    cached: Math.max(chats.cached, cached.usage.cached) + (vectors?.cached ?? 0),
    inputTokens: chats.inputTokens + (vectors?.inputTokens ?? 0),
    mostOutputTokens: chats.mostOutputTokens,
  };
}

async function oneByOne<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<Skipped> {
  for (const item of items) await work(item);
  return { count: 0, last: null };
}

export async function makeRuns(assignment: Assignment, clients: Clients): Promise<Results> {
  const { model, embeddings, onProgress, onTrace } = clients;
  const { system, questions, form, retriever } = assignment;
  const planned = plannedRuns(assignment);
  const allowance = traceAllowance(questions.length);
  const results: Results = { runs: [], unanswered: 0, failed: { count: 0, last: null } };
  const total = planned.length * questions.length;
  let done = 0;
  onProgress?.(done, total);
  const passages = await retriever.open(embeddings);
  for (const run of planned) {
    const answer = await system.start(contextOf(assignment, run, passages, model));
    const lines = new Map<AskedQuestion, RunResponse[]>();
    const work = async (question: AskedQuestion): Promise<void> => {
      const given = await answer(question);
      lines.set(question, linesOf(question.id, given, form, allowance));
      if (given.responses.length === 0) results.unanswered += 1;
      onTrace?.({ run: run.name, question: question.id, trace: given.trace });
      done += 1;
      onProgress?.(done, total);
    };
    const { count, last } = await (model ? model.each(questions, work) : oneByOne(questions, work));
    if (last && lines.size === 0) throw last;
    results.failed = { count: results.failed.count + count, last: last ?? results.failed.last };
    const { name, variantOf, difference } = run;
    results.runs.push({ name, variantOf, difference, responses: questions.flatMap((one) => lines.get(one) ?? []) });
  }
  return results;
}
