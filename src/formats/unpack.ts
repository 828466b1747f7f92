import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Source } from './source.js';

/** A gzipped file as that file, and anything else unchanged. */
export async function unpack(source: Source): Promise<Source> {
  try {
    for await (const chunk of (await source.open()) as AsyncIterable<Uint8Array>) {
      if (chunk[0] !== 0x1f || chunk[1] !== 0x8b) break;
      return { ...source, open: async () => pipeline(await source.open(), createGunzip(), () => undefined) };
    }
  } catch {
    // The reader that opens it next reports why it cannot be read.
  }
  return source;
}
