import { text } from 'node:stream/consumers';
import { fromBufferPromise } from 'yauzl';

/** Each file's text, by its path. */
export async function unzip(bytes: Buffer) {
  const archive = await fromBufferPromise(bytes);
  const files: Record<string, string> = {};
  for await (const entry of archive.eachEntry())
    files[entry.fileName] = await text(await archive.openReadStreamPromise(entry));
  return files;
}
