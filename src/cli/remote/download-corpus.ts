import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileSource } from '../../formats/disk.js';
import { sha256Of } from '../../formats/source.js';
import { cannotWrite } from '../offline/file-failure.js';
import { CliRefusal, say } from '../output.js';
import { type Api, type Schemas, unwrap } from './client.js';
import { ProgressLine } from './progress-line.js';
import { Pace } from './transfer.js';

const CORPUS = '/api/campaigns/{campaign}/tasks/{task}/corpus';
const FRUITLESS_ATTEMPTS = 5;

interface Params {
  path: { campaign: string; task: string };
}

const sizeOf = (file: string): Promise<number> =>
  stat(file).then(
    ({ size }) => size,
    () => 0,
  );

/** Adds to `partial` what it lacks. It only stops short when the connection does. */
async function fetchRest(
  api: Api,
  params: Params,
  partial: string,
  expected: Schemas['CorpusChecksum'],
): Promise<void> {
  let done = await sizeOf(partial);
  const headers = { range: `bytes=${done}-`, 'if-range': `"${expected.sha256}"` };
  const reply = await api.GET(`${CORPUS}/file`, { params, headers, parseAs: 'stream' }).catch(() => null);
  if (reply === null) return;
  const body = (await unwrap(Promise.resolve(reply))) as unknown as AsyncIterable<Uint8Array>;
  if (reply.response.status !== 206) done = 0;
  const output = createWriteStream(partial, { flags: done > 0 ? 'a' : 'w' });
  const line = new ProgressLine();
  const pace = new Pace();
  const total = expected.size;
  const label = say({ en: 'Downloading the corpus', fr: 'Téléchargement du corpus' });
  async function* received(): AsyncGenerator<Uint8Array> {
    let shownAt = 0;
    try {
      for await (const bytes of body) {
        done += bytes.length;
        yield bytes;
        if (Date.now() - shownAt < 200) continue;
        shownAt = Date.now();
        line.show(label, { done, total, secondsLeft: pace.secondsLeft(done, total) });
      }
    } catch {
      // What arrived is kept, and the caller asks for the rest.
    }
  }
  await pipeline(received, output).finally(() => line.clear());
}

/** Resumes, and verifies. The file takes its name only once it is whole. */
export async function downloadCorpus(api: Api, params: Params, file: string): Promise<void> {
  const expected = await unwrap(api.GET(`${CORPUS}/checksum`, { params }));
  const { size, sha256 } = expected;
  const isWhole = async (path: string): Promise<boolean> =>
    (await sizeOf(path)) === size && (await sha256Of(fileSource(path))) === sha256;
  // Named after its checksum, so that the start of another corpus is never taken for this one's.
  const partial = `${file}.${sha256.slice(0, 12).replace(/\W/g, '')}.part`;
  try {
    if (await isWhole(file)) return;
    await mkdir(dirname(file), { recursive: true });
    for (let fruitless = 0, had = await sizeOf(partial); had < size;) {
      if (fruitless === FRUITLESS_ATTEMPTS) {
        throw new CliRefusal(
          say({
            en: `The connection was lost after ${had} of ${size} bytes. Run the command again to resume.`,
            fr: `La connexion a été perdue après ${had} octets sur ${size}. Relancez la commande pour reprendre.`,
          }),
        );
      }
      await sleep(fruitless * 2000);
      await fetchRest(api, params, partial, expected);
      const has = await sizeOf(partial);
      fruitless = has > had ? 0 : fruitless + 1;
      had = has;
    }
    if (await isWhole(partial)) return await rename(partial, file);
    await rm(partial);
  } catch (error) {
    throw error instanceof CliRefusal ? error : cannotWrite(file, error);
  }
  throw new CliRefusal(
    say({
      en: `The download of ${basename(file)} does not have the expected SHA-256, and was deleted. Run the command again.`,
      fr: `Le téléchargement de ${basename(file)} n’a pas le SHA-256 attendu, et a été supprimé. Relancez la commande.`,
    }),
  );
}
