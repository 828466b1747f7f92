import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { zip } from './campaign.js';
import { type Client, formWith, ok } from './client.js';
import { unzipBytes } from './zip.js';

export type Files = Record<string, string | Buffer>;

/** Sends a folder as the browser and the command do, and returns the reply that starts its job. */
export async function startImport(client: Client, files: Files | Buffer, request: object = {}) {
  const archive = Buffer.isBuffer(files) ? files : await zip(files);
  const file = { name: 'campaign.zip', size: archive.length, fingerprint: randomUUID() };
  const { id: upload } = await ok(client.post('/api/uploads', file));
  await ok(client.post(`/api/uploads/${upload}/parts`, formWith('part', archive, { offset: '0' })));
  return client.post('/api/imports/from-upload', { upload, ...request });
}

/** The import's job, once it has ended. Nothing is agreed to unless `request` says so. */
export async function sendFolder(client: Client, files: Files | Buffer, request: object = {}) {
  return client.finished((await ok(startImport(client, files, request))).job);
}

export async function downloadFolder(client: Client, campaign: string): Promise<Files> {
  return unzipBytes((await client.get(`/api/campaigns/${campaign}/folder`)).bytes);
}

/** The folder with one text replaced in one file, which must hold it. */
export function edited(files: Files, path: string, text: string | RegExp, replacement: string): Files {
  const before = String(files[path]);
  const after = before.replace(text, replacement);
  if (after === before) throw new Error(`${path} does not hold ${text}:\n${before}`);
  return { ...files, [path]: after };
}

export async function writeFolder(directory: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), content);
  }
  return directory;
}
