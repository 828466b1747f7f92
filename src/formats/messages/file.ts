import type { Localized } from '../../evaluation/language.js';
import { catalog, error, printable, warning } from './catalog.js';

export const READ_FAILURES: Record<string, Localized> = {
  ENOENT: { en: 'it does not exist', fr: 'il n’existe pas' },
  EISDIR: { en: 'it is a folder', fr: 'c’est un dossier' },
  EACCES: { en: 'permission is denied', fr: 'l’accès est refusé' },
};

export const FILE_PROBLEMS = catalog({
  'unreadable-file': error((code: string) => ({
    en: `The file cannot be read: ${READ_FAILURES[code]?.en ?? code}. Check its path.`,
    fr: `Le fichier est illisible : ${READ_FAILURES[code]?.fr ?? code}. Vérifiez son chemin.`,
  })),
  'unsupported-format': error((format: string) => ({
    en: `This file is in a format that is not read (${format}). Save it as plain text in UTF-8.`,
    fr: `Ce fichier est dans un format non pris en charge (${format}). Enregistrez-le en texte brut UTF-8.`,
  })),
  'line-too-long': error((mebibytes: number) => ({
    en: `This line is longer than ${mebibytes} MiB. Write one record a line.`,
    fr: `Cette ligne dépasse ${mebibytes} Mio. Écrivez un enregistrement par ligne.`,
  })),
  'invalid-character': error(() => ({
    en: 'The text holds a null character (U+0000) or half of a surrogate pair, which cannot be stored. Remove it.',
    fr: 'Le texte contient un caractère nul (U+0000) ou une moitié de paire de substitution, impossible à enregistrer. Supprimez ce caractère.',
  })),
  'invalid-json': error((detail: string) => ({
    en: `This is not a valid JSON object (${printable(detail)}). Write one whole object a line, between { and }.`,
    fr: `Ce n’est pas un objet JSON valide (${printable(detail)}). Écrivez un objet complet par ligne, entre { et }.`,
  })),
  'invalid-json-array': error(() => ({
    en: 'The JSON array is broken or cut short here. Write objects between [ and ], separated by commas.',
    fr: 'Le tableau JSON est incorrect ou tronqué à cet endroit. Écrivez des objets entre [ et ], séparés par des virgules.',
  })),
  'nested-too-deep': error((limit: number) => ({
    en: `This value is nested more than ${limit} levels deep. Flatten it.`,
    fr: `Cette valeur a plus de ${limit} niveaux d’imbrication. Aplatissez-la.`,
  })),
  'too-many-problems': warning((count: number, code: string) => ({
    en: `Further problems of the kind ${code} that are not listed: ${count}. Fix those above, then check again.`,
    fr: `Autres problèmes du type ${code} non affichés : ${count}. Corrigez ceux qui précèdent, puis vérifiez de nouveau.`,
  })),
});
