import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Budget } from '../../formats/archive/budget.js';
import { openZip } from '../../formats/archive/zip-reader.js';
import { ARCHIVE_LIMITS } from '../../formats/limits.js';
import type { Source } from '../../formats/source.js';
import { createFiles } from '../convert/new-files.js';
import { replaceFile } from '../offline/write-file.js';
import { type Api, connect, unwrap } from './client.js';
import { findCampaign, findTask } from './lookup.js';

export const EXPORT_TARGETS = ['xlsx', 'package', 'trec', 'csv', 'latex', 'markdown'] as const;
export type ExportOptions = Partial<Record<(typeof EXPORT_TARGETS)[number] | 'task', string>> & {
  withCorpus?: boolean;
};

async function exportTrec(api: Api, campaign: string, task: string | undefined, folder: string): Promise<void> {
  const params = { path: { campaign }, query: { task } };
  const bytes = Buffer.from(
    await unwrap(api.GET('/api/campaigns/{campaign}/exports/trec', { params, parseAs: 'arrayBuffer' })),
  );
  const archive = {
    size: bytes.length,
    read: (start: number, end: number): Readable => Readable.from([bytes.subarray(start, end)]),
  };
  const zip = await openZip(archive, new Budget(ARCHIVE_LIMITS));
  const files = [];
  for (const path of zip.paths) files.push({ path, text: await text(await (zip.file(path, path) as Source).open()) });
  await createFiles(folder, files);
}

export async function exportCampaign(campaign: string, options: ExportOptions): Promise<void> {
  const api = connect();
  const { task } = options;
  await (task === undefined ? findCampaign(api, campaign) : findTask(api, campaign, task));
  const [path, parseAs] = [{ campaign }, 'stream' as const];
  const save = async (
    file: string,
    reply: Parameters<typeof unwrap<ReadableStream<Uint8Array> | null>>[0],
  ): Promise<void> => replaceFile(file, (await unwrap(reply)) ?? '');
  if (options.xlsx !== undefined) {
    await save(
      options.xlsx,
      api.GET('/api/campaigns/{campaign}/exports/workbook', { params: { path, query: { task } }, parseAs }),
    );
  }
  for (const format of ['csv', 'latex', 'markdown'] as const) {
    const [file, params] = [options[format], { path, query: { task, format } }];
    if (file !== undefined) await save(file, api.GET('/api/campaigns/{campaign}/exports/table', { params, parseAs }));
  }
  if (options.package !== undefined) {
    const params = { path, query: { corpus: options.withCorpus ? 'true' : 'false' } } as const;
    await save(options.package, api.GET('/api/campaigns/{campaign}/exports/package', { params, parseAs }));
  }
  if (options.trec !== undefined) await exportTrec(api, campaign, task, options.trec);
}
