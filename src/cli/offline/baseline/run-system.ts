// `palmares baseline --system NAME`, for a system that runs on a model.
import { format, parse } from 'node:path';
import type { Language } from '../../../evaluation/language.js';
import { printable } from '../../../formats/messages/catalog.js';
import { writeRun } from '../../../formats/native.js';
import { chooseSystem, planRuns, type Work } from '../../../kinds/baselines.js';
import type { ModelClient } from '../../../models/client.js';
import type { Clients, Results, SystemRun } from '../../../systems/runner.js';
import { SystemRefusal } from '../../../systems/system.js';
import { CliRefusal, printLines, say, tell } from '../../output.js';
import { InputProblems } from '../inputs.js';
import type { ModelOptions } from '../model/options.js';
import { confirmSending, openEmbeddings, openModel, withModel } from '../model/session.js';
import type { ReadingOptions } from '../reading-options.js';
import { replaceFile } from '../write-file.js';
import { checkOutputs, save } from './files.js';
import { type SourcePaths, withSources } from './sources.js';
import { choiceOf, readTask, type TaskOptions } from './task.js';

export interface SystemOptions extends ReadingOptions, ModelOptions, TaskOptions, SourcePaths {
  out: string;
  writeTraces?: string;
  embeddingEndpoint?: string;
  embeddingModel?: string;
  json?: boolean;
}

interface WrittenRun {
  file: string;
  variantOf: string | null;
  questions: number;
  responses: number;
}

const PROGRESS_EVERY_MS = 15_000;

/** `--provided` and `--embedding-model` each say which retrieval is meant. */
function withRetrieval(options: SystemOptions): SystemOptions {
  const meant = [options.provided && 'provided', (options.embeddingModel ?? options.embeddingEndpoint) && 'dense'];
  const chosen = [...new Set([options.set?.['retrieval'], ...meant].filter((one) => one !== undefined))];
  const [retrieval] = chosen;
  if (chosen.length > 1) {
    throw new CliRefusal({
      en: `The options ask for several retrievals: ${printable(chosen.join(', '))}. Keep one.`,
      fr: `Les options demandent plusieurs recherches : ${printable(chosen.join(', '))}. Gardez-en une.`,
    });
  }
  if (retrieval === 'dense' && !options.embeddingModel) {
    throw new CliRefusal({
      en: 'Dense retrieval needs --embedding-model.',
      fr: 'La recherche dense demande --embedding-model.',
    });
  }
  return retrieval === undefined ? options : { ...options, set: { ...options.set, retrieval } };
}

/** A variant's file is named as its run is: `run.tsv` has `run-cards.tsv` beside it. */
function fileOf(name: string, { system, out }: SystemOptions): string {
  const { dir, name: stem, ext } = parse(out);
  return name === system ? out : format({ dir, name: stem + name.slice(system.length), ext });
}

function progress(): Clients['onProgress'] {
  let toldAt = Date.now();
  return (done, total) => {
    if (Date.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = Date.now();
    tell({ en: `Questions done: ${done} of ${total}.`, fr: `Questions traitées : ${done} sur ${total}.` });
  };
}

function report(
  results: Results,
  language: Language,
  model: ModelClient,
  options: SystemOptions,
  problems: InputProblems,
): void {
  const { unanswered, failed } = results;
  const describe = ({ name, variantOf, responses }: SystemRun): WrittenRun => ({
    file: fileOf(name, options),
    variantOf: variantOf && fileOf(variantOf, options),
    questions: new Set(responses.map(({ question }) => question)).size,
    responses: responses.length,
  });
  const runs = results.runs.map(describe);
  const { questions, responses } = runs[0] ?? {};
  problems.print({ language, questions, responses, runs, unanswered, failed: failed.count, usage: model.usage }, () => {
    for (const run of runs) {
      const outcome = say({
        en: `written. Language: ${language}. Questions: ${run.questions}. Responses: ${run.responses}.`,
        fr: `écrit. Langue : ${language}. Questions : ${run.questions}. Réponses : ${run.responses}.`,
      });
      const base = run.variantOf;
      const variant = base ? say({ en: ` It is a variant of ${base}.`, fr: ` C’est une variante de ${base}.` }) : '';
      printLines(`${run.file}: ${outcome}${variant}`);
    }
  });
  if (unanswered > 0) {
    tell({
      en: `Questions with no answer: ${unanswered}. Their traces say why. If replies were cut, give the model more tokens, as with --set thinking=2000.`,
      fr: `Questions sans réponse : ${unanswered}. Leur trace en donne la raison. Si des réponses ont été coupées, donnez plus de tokens au modèle, par exemple avec --set thinking=2000.`,
    });
  }
  if (failed.last) {
    tell({
      en: `Questions left out because a call failed: ${failed.count}. ${failed.last.text.en} Run the same command again to retry them.`,
      fr: `Questions omises parce qu’un appel a échoué : ${failed.count}. ${failed.last.text.fr} Relancez la même commande pour les reprendre.`,
    });
  }
}

const inputsOf = (options: SystemOptions): (string | undefined)[] => {
  const { questions, corpus, provided, images, concepts, nuggets } = options;
  return [questions, corpus, provided, images, concepts, nuggets];
};

async function runAndSave(work: Work, clients: Clients, options: SystemOptions): Promise<Results> {
  const traces: string[] = [];
  const onTrace: Clients['onTrace'] = (entry) => traces.push(`${JSON.stringify(entry)}\n`);
  const { writeTraces } = options;
  const results = await work.run({ ...clients, onProgress: progress(), ...(writeTraces && { onTrace }) });
  for (const { name, responses } of results.runs)
    await save(fileOf(name, options), (form) => writeRun(responses, form));
  if (writeTraces) await replaceFile(writeTraces, traces);
  return results;
}

async function run(options: SystemOptions): Promise<void> {
  const choice = choiceOf(options);
  const { settings } = chooseSystem(choice);
  const model = openModel(options);
  const { embeddingEndpoint = options.endpoint, embeddingModel } = options;
  const embeddings = embeddingModel ? openEmbeddings(model, embeddingEndpoint, embeddingModel) : undefined;
  await checkOutputs([options.out, options.writeTraces], inputsOf(options));
  const problems = new InputProblems(options, 'questions');
  const { setup, questions } = await readTask(options, problems);
  const { language } = setup;
  const needs = { questions, language, problems, isDense: settings.runner.retrieval === 'dense' };

  await withSources(options, needs, async (sources) => {
    const work = await planRuns({ ...choice, setup, questions, sources });
    await checkOutputs([...work.names.map((name) => fileOf(name, options)), options.writeTraces], inputsOf(options));
    const estimate = await work.estimate(model, embeddings);
    const plan = { sent: work.sent, estimate, alsoTo: embeddings };
    if (!(await confirmSending(model, options, plan))) return problems.print({ estimate }, () => undefined);
    const results = await withModel(model, () => runAndSave(work, { model, embeddings }, options));
    report(results, language, model, options, problems);
  });
}

export async function runSystem(options: SystemOptions): Promise<void> {
  try {
    await run(withRetrieval(options));
  } catch (error) {
    throw error instanceof SystemRefusal ? new CliRefusal(error.text) : error;
  }
}
