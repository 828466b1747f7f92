import { LABELS_WITHHELD } from '../../../evaluation/model-labels.js';
import { printable } from '../../../formats/messages/catalog.js';
import { hintsFor, type ReadingOptions } from '../../offline/reading-options.js';
import { textTable } from '../../offline/text-table.js';
import { CliRefusal, printJson, printLines, printProblems, say, tell } from '../../output.js';
import { type Api, askUnlessYes, connect, fileToSend, saveResponse, type Schemas, TASK, unwrap } from '../client.js';
import { findTask } from '../lookup.js';
import { asFormData } from '../transfer.js';

export interface TaskOptions {
  campaign: string;
  task: string;
  json?: boolean;
}

export type ImportOptions = TaskOptions & ReadingOptions;

export const MODELS = `${TASK}/judging/models` as const;

export const NO_MODELS = {
  en: 'No model has labelled an item of this task.',
  fr: 'Aucun modèle n’a jugé d’élément de cette tâche.',
};

async function modelsOf(api: Api, { campaign, task }: TaskOptions): Promise<Schemas['LabelModel'][]> {
  await findTask(api, campaign, task);
  return unwrap(api.GET(MODELS, { params: { path: { campaign, task } } }));
}

async function modelNamed(api: Api, name: string, options: TaskOptions): Promise<Schemas['LabelModel']> {
  const models = await modelsOf(api, options);
  const model = models.find((one) => one.name === name.normalize('NFC'));
  if (model) return model;
  const known = printable(models.map((one) => one.name).join(', ')) || '—';
  throw new CliRefusal({
    en: `The task has no labels of "${printable(name)}". Its models: ${known}.`,
    fr: `La tâche n’a pas de jugements de « ${printable(name)} ». Ses modèles : ${known}.`,
  });
}

export async function listModels(options: TaskOptions): Promise<void> {
  const models = await modelsOf(connect(), options);
  if (options.json) return printJson({ models });
  if (models.length === 0) return printLines(say(NO_MODELS));
  const header = say({ en: 'Model Prompt Labels', fr: 'Modèle Prompt Jugements' }).split(' ');
  process.stdout.write(textTable([header, ...models.map((one) => [one.name, one.prompt ?? '', String(one.labels)])]));
}

export async function importLabels(path: string, options: ImportOptions): Promise<void> {
  const { campaign, task } = options;
  const api = connect();
  const file = await fileToSend(path);
  await findTask(api, campaign, task);
  const report = await unwrap(
    api.POST(`${MODELS}/file`, {
      params: { path: { campaign, task } },
      body: { file, ...hintsFor(options, 'judgments', true) },
      bodySerializer: asFormData,
    }),
  );
  if (options.json) return printJson(report);
  printProblems(report.problems);
  const names = printable(report.models.join(', '));
  printLines(
    say({
      en: `New or changed labels: ${report.labels}. Models: ${names}.`,
      fr: `Jugements nouveaux ou modifiés : ${report.labels}. Modèles : ${names}.`,
    }),
  );
}

export async function exportLabels(name: string, options: TaskOptions & { out: string }): Promise<void> {
  const { campaign, task, out } = options;
  const api = connect();
  const { id: model, settledOnly } = await modelNamed(api, name, options);
  const params = { path: { campaign, task, model } };
  await saveResponse(out, api.GET(`${MODELS}/{model}/file`, { params, parseAs: 'stream' }));
  if (settledOnly) tell(LABELS_WITHHELD);
  if (options.json) printJson({ files: [out] });
  else printLines(out);
}

export async function removeLabels(name: string, options: TaskOptions & { yes?: boolean }): Promise<void> {
  const { campaign, task } = options;
  const api = connect();
  const { id: model, labels } = await modelNamed(api, name, options);
  askUnlessYes(options.yes, [
    {
      en: `The labels of this model (${labels}) will be deleted for good.`,
      fr: `Les jugements de ce modèle (${labels}) seront supprimés définitivement.`,
    },
  ]);
  await unwrap(api.DELETE(`${MODELS}/{model}`, { params: { path: { campaign, task, model } } }));
  if (options.json) printJson({ labels });
  else printLines(say({ en: `Labels removed: ${labels}.`, fr: `Jugements supprimés : ${labels}.` }));
}
