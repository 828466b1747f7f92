import { text } from 'node:stream/consumers';
import { bufferArchive } from '../../formats/archive/bytes.js';
import { openZip } from '../../formats/archive/zip-reader.js';
import { createFiles } from '../convert/new-files.js';
import { say, tell } from '../output.js';
import { type Api, connect, needsYes, saveResponse, type Schemas, unwrap } from './client.js';
import { findCampaign, findTask } from './lookup.js';

const EXPORTS = '/api/campaigns/{campaign}/exports';

export const EXPORT_TARGETS = ['xlsx', 'package', 'trec', 'csv', 'latex', 'markdown'] as const;
export type ExportOptions = Partial<Record<(typeof EXPORT_TARGETS)[number], string>> & {
  task?: string[];
  yes?: boolean;
  withCorpus?: boolean;
};

async function exportTrec(api: Api, campaign: string, task: string | undefined, folder: string): Promise<void> {
  const params = { path: { campaign }, query: { task } };
  const bytes = Buffer.from(await unwrap(api.GET(`${EXPORTS}/trec`, { params, parseAs: 'arrayBuffer' })));
  const zip = await openZip(bufferArchive(bytes));
  const files = [];
  for (const path of zip.paths) files.push({ path, text: await text(await zip.file(path).open()) });
  await createFiles(folder, files);
}

async function exportPackage(api: Api, campaign: string, file: string, options: ExportOptions): Promise<void> {
  const path = { campaign };
  const tasks = await unwrap(api.GET(`${EXPORTS}/package/tasks`, { params: { path } }));
  const query = {
    task: options.task?.join(','),
    corpus: options.withCorpus ? 'true' : 'false',
    confirm: options.yes ? 'true' : 'false',
  } as const;
  const reply = await api.GET(`${EXPORTS}/package`, {
    params: { path, query },
    parseAs: 'stream',
  });
  const refusal = reply.error as Schemas['Error'] | undefined;
  if (refusal?.code === 'needs-confirmation') {
    const message = say({ en: 'No package was written.', fr: 'Aucun paquet n’a été écrit.' });
    throw needsYes(message, refusal.consequences ?? []);
  }
  await saveResponse(file, reply);

  for (const { id, givesAway } of tasks) {
    const isHeld = options.task ? options.task.includes(id) : givesAway === null;
    if (isHeld) {
      const held = say({ en: `The package holds task "${id}".`, fr: `Le paquet contient la tâche « ${id} ».` });
      tell(givesAway ? `${held} ${givesAway}` : held);
    } else if (!options.task) {
      tell({
        en: `Task "${id}" is left out: its results are not final, or it has changed since.`,
        fr: `La tâche « ${id} » est omise : ses résultats ne sont pas définitifs, ou elle a changé depuis.`,
      });
    }
  }
}

export async function exportCampaign(campaign: string, options: ExportOptions): Promise<void> {
  const api = connect();
  const task = options.task?.[0];
  await findCampaign(api, campaign);
  for (const id of options.task ?? []) await findTask(api, campaign, id);
  // First, so that its refusal leaves no other file behind.
  if (options.package !== undefined) await exportPackage(api, campaign, options.package, options);
  const path = { campaign };
  const parseAs = 'stream' as const;
  if (options.xlsx !== undefined) {
    await saveResponse(options.xlsx, api.GET(`${EXPORTS}/workbook`, { params: { path, query: { task } }, parseAs }));
  }
  for (const format of ['csv', 'latex', 'markdown'] as const) {
    const file = options[format];
    const params = { path, query: { task, format } };
    if (file !== undefined) await saveResponse(file, api.GET(`${EXPORTS}/table`, { params, parseAs }));
  }
  if (options.trec !== undefined) await exportTrec(api, campaign, task, options.trec);
}
