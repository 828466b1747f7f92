// What `palmares baseline` does with files, whichever system it runs.
import { access, constants, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Language } from '../../../evaluation/language.js';
import { printable } from '../../../formats/messages/catalog.js';
import type { NativeForm } from '../../../formats/native.js';
import { tokensOf } from '../../../search/terms.js';
import { CliRefusal } from '../../output.js';
import { cannotWrite } from '../file-failure.js';
import { replaceFile } from '../write-file.js';

type Paths = readonly (string | undefined)[];

/** The language whose stop words are commoner in the questions. */
export function languageOf(questions: readonly { text: string }[]): Language {
  const all = questions.map(({ text }) => text).join(' ');
  const stopWords = (language: Language): number => tokensOf(all, language).filter(({ stop }) => stop).length;
  return stopWords('fr') > stopWords('en') ? 'fr' : 'en';
}

const placeOf = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

/** Checked before the work, which can take minutes and cost money. */
export async function checkOutputs(outputs: Paths, inputs: Paths): Promise<void> {
  const taken = new Set(await Promise.all(inputs.filter((path) => path !== undefined).map(placeOf)));
  for (const path of outputs.filter((one) => one !== undefined)) {
    if (taken.has(await placeOf(path))) {
      throw new CliRefusal({
        en: `${printable(path)} is named twice, and would be overwritten. Give each output a file of its own.`,
        fr: `${printable(path)} est cité deux fois, et serait écrasé. Donnez à chaque sortie son propre fichier.`,
      });
    }
    taken.add(await placeOf(path));
    if ((await stat(path).catch(() => null))?.isDirectory()) throw cannotWrite(path, { code: 'EISDIR' });
    await access(dirname(path), constants.W_OK).catch((failure: unknown) => {
      throw cannotWrite(path, failure);
    });
  }
}

export async function save(path: string | undefined, textOf: (form: NativeForm) => string): Promise<void> {
  if (path !== undefined) await replaceFile(path, textOf(/\.jsonl?$/i.test(path) ? 'jsonl' : 'tsv'));
}
