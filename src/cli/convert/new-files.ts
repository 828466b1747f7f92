import { lstat, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { printable } from '../../formats/messages/catalog.js';
import { cannotWrite } from '../offline/file-failure.js';
import { CliRefusal } from '../output.js';

export interface NewFile {
  /** Relative to the folder. */
  path: string;
  text: string | AsyncIterable<string>;
}

export async function refuseExisting(folder: string, paths: readonly string[]): Promise<void> {
  for (const path of paths.map((inner) => join(folder, inner))) {
    if ((await lstat(path).catch(() => null)) === null) continue;
    throw new CliRefusal({
      en: `${printable(path)} already exists, and nothing was written. Choose another folder.`,
      fr: `${printable(path)} existe déjà : rien n’a été écrit. Choisissez un autre dossier.`,
    });
  }
}

/** Creates all of the files or none, and replaces nothing. */
export async function createFiles(folder: string, files: readonly NewFile[]): Promise<void> {
  await refuseExisting(
    folder,
    files.map(({ path }) => path),
  );
  const created: string[] = [];
  for (const { path: inner, text } of files) {
    const path = join(folder, inner);
    try {
      const firstNewFolder = await mkdir(dirname(path), { recursive: true });
      if (firstNewFolder !== undefined) created.push(firstNewFolder);
      const file = await open(path, 'wx');
      created.push(path);
      await writeFile(file, text).finally(() => file.close());
    } catch (failure) {
      for (const made of created.toReversed()) await rm(made, { recursive: true, force: true });
      throw failure instanceof CliRefusal ? failure : cannotWrite(path, failure);
    }
  }
}
