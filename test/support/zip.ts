import { buffer } from 'node:stream/consumers';
import { fromBufferPromise } from 'yauzl';

/** Each file's bytes, by its path. */
export async function unzipBytes(bytes: Buffer) {
  const archive = await fromBufferPromise(bytes);
  const files: Record<string, Buffer> = {};
  for await (const entry of archive.eachEntry())
    files[entry.fileName] = await buffer(await archive.openReadStreamPromise(entry));
  return files;
}

export async function unzip(bytes: Buffer): Promise<Record<string, string>> {
  return Object.fromEntries(
    Object.entries(await unzipBytes(bytes)).map(([path, content]) => [path, new TextDecoder().decode(content)]),
  );
}
