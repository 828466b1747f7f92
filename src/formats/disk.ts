import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { type Folder, innerPath, type Source } from './source.js';

export function fileSource(path: string, name: string = path): Source {
  return { name, open: () => createReadStream(path) };
}

export function diskFolder(root: string): Folder {
  return {
    async file(path: string): Promise<Source | null> {
      const inner = innerPath(path);
      if (inner === null) return null;
      // Files copied from a Mac have decomposed accents in their names.
      const found = (await fileInside(root, inner)) ?? (await fileInside(root, inner.normalize('NFD')));
      return found === null ? null : fileSource(found, inner);
    },
  };
}

/** Follows symbolic links first, since one could lead out of the folder. */
async function fileInside(root: string, path: string): Promise<string | null> {
  try {
    const real = await realpath(join(root, path));
    const inside = innerPath(relative(await realpath(root), real)) !== null;
    return inside && (await stat(real)).isFile() ? real : null;
  } catch {
    return null;
  }
}
