import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { ARCHIVE_PROBLEMS } from '../messages/archive.js';
import { Unreadable } from '../report.js';
import type { Source } from '../source.js';
import type { Budget } from './budget.js';
import { chunksOf, streamOf } from './bytes.js';

/** Inflates the file each time it is opened. Its stream fails with `Unreadable`. */
export function gunzipped(source: Source, budget: Budget): Source {
  let counted = 0;
  async function* inflate(): AsyncGenerator<Buffer> {
    const gunzip = createGunzip({ chunkSize: 1 << 16 });
    let size = 0;
    try {
      for await (const chunk of pipeline(streamOf(chunksOf(source)), gunzip, () => undefined)) {
        size += (chunk as Buffer).length;
        // Bytes that are read again count once.
        budget.addBytes(Math.max(0, size - counted));
        counted = Math.max(counted, size);
        budget.checkInflation(gunzip.bytesWritten, size);
        yield chunk as Buffer;
      }
    } catch (failure) {
      const { code, message } = failure as NodeJS.ErrnoException;
      if (code === 'Z_BUF_ERROR') throw new Unreadable(ARCHIVE_PROBLEMS['truncated-archive']());
      throw code?.startsWith('Z_') ? new Unreadable(ARCHIVE_PROBLEMS['invalid-archive'](message)) : failure;
    }
  }
  return { ...source, open: () => streamOf(inflate()) };
}
