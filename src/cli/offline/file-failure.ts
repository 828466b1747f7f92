import type { Localized } from '../../evaluation/language.js';
import { READ_FAILURES } from '../../formats/messages/file.js';
import { CliRefusal } from '../output.js';

const NOT_A_FOLDER = { en: 'a part of its path is not a folder', fr: 'une partie de son chemin n’est pas un dossier' };

const WRITE_FAILURES: Record<string, Localized> = {
  ...READ_FAILURES,
  ENOENT: { en: 'its folder does not exist', fr: 'son dossier n’existe pas' },
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  ENOSPC: { en: 'the disk is full', fr: 'le disque est plein' },
  EROFS: { en: 'the disk is read-only', fr: 'le disque est en lecture seule' },
};

function reasonOf(failure: unknown, known: Record<string, Localized>): Localized {
  const { code = '', message } = failure as NodeJS.ErrnoException;
  return known[code] ?? { en: message, fr: message };
}

export function cannotRead(path: string, failure: unknown): CliRefusal {
  const { en, fr } = reasonOf(failure, { ...READ_FAILURES, ENOTDIR: NOT_A_FOLDER });
  return new CliRefusal({ en: `Cannot read ${path}: ${en}.`, fr: `Impossible de lire ${path} : ${fr}.` });
}

/** Awaits an operation on a file, and turns its failure into the command's refusal. */
export function orCannotRead<Result>(path: string, operation: Promise<Result>): Promise<Result> {
  return operation.catch((failure: unknown) => Promise.reject(cannotRead(path, failure)));
}

export function cannotWrite(path: string, failure: unknown): CliRefusal {
  const { en, fr } = reasonOf(failure, WRITE_FAILURES);
  return new CliRefusal({ en: `Cannot write ${path}: ${en}.`, fr: `Impossible d’écrire ${path} : ${fr}.` });
}
