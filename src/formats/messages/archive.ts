import { catalog, error, excerpt, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const ARCHIVE_PROBLEMS = catalog({
  'invalid-archive': error((detail: string) => ({
    en: `This is not a readable archive (${excerpt(detail, 200)}). Compress the files again, as zip or tar.gz.`,
    fr: `Ce n’est pas une archive lisible (${excerpt(detail, 200)}). Compressez de nouveau les fichiers, en zip ou en tar.gz.`,
  })),
  'truncated-archive': error(() => ({
    en: 'The archive is cut short, as after an interrupted copy or download. Get the whole file again.',
    fr: 'L’archive est tronquée, comme après une copie ou un téléchargement interrompu. Récupérez le fichier entier.',
  })),
  'encrypted-archive': error(() => ({
    en: 'The archive is protected by a password. Extract it, then compress it again without one.',
    fr: 'L’archive est protégée par un mot de passe. Extrayez-la, puis compressez-la de nouveau sans mot de passe.',
  })),
  'unsupported-archive': error((format: string) => ({
    en: `This compression is not read (${format}). Extract the file, then use zip, tar or gzip.`,
    fr: `Cette compression n’est pas prise en charge (${format}). Extrayez le fichier, puis utilisez zip, tar ou gzip.`,
  })),
  'archive-too-dense': error((ratio: number) => ({
    en: `The archive inflates to more than ${ratio} times its size, which ordinary text does not. Check what it holds, or send it uncompressed.`,
    fr: `L’archive décompressée fait plus de ${ratio} fois sa taille, ce qui n’arrive pas à un texte ordinaire. Vérifiez son contenu, ou envoyez-le sans compression.`,
  })),
  'archive-too-deep': error((limit: number) => ({
    en: `Archives are nested more than ${limit} deep here. Extract the inner ones.`,
    fr: `Plus de ${limit} archives sont imbriquées ici. Extrayez les archives intérieures.`,
  })),
  'skipped-entry': warning(() => ({
    en: 'This is a link or a device, and is left aside. If it holds documents, put a copy of them in its place.',
    fr: 'Ceci est un lien ou un périphérique, laissé de côté. S’il contient des documents, mettez-en une copie à sa place.',
  })),
  'unsafe-entry': error((path: string) => ({
    en: `The entry ${quoteEn(path)} is a link or leads out of the archive. Keep only ordinary files, inside the folder.`,
    fr: `L’entrée ${quoteFr(path)} est un lien ou sort de l’archive. Ne gardez que des fichiers ordinaires, dans le dossier.`,
  })),
  'duplicate-entry': error((path: string) => ({
    en: `The archive holds ${quoteEn(path)} twice. Compress the folder again, into a new archive.`,
    fr: `L’archive contient deux fois ${quoteFr(path)}. Compressez de nouveau le dossier, dans une nouvelle archive.`,
  })),
  'too-many-entries': error((limit: number) => ({
    en: `The archive has more than ${limit.toLocaleString('en')} entries. Keep only the files that are needed, or put several documents in each.`,
    fr: `L’archive a plus de ${limit.toLocaleString('fr')} entrées. Ne gardez que les fichiers utiles, ou réunissez plusieurs documents par fichier.`,
  })),
  'archive-too-large': error((limit: number) => ({
    en: `The archive inflates to more than ${limit.toLocaleString('en')} bytes. Keep only the files that are needed.`,
    fr: `L’archive décompressée dépasse ${limit.toLocaleString('fr')} octets. Ne gardez que les fichiers utiles.`,
  })),
  'several-campaigns': error((paths: readonly string[]) => ({
    en: `The archive holds several campaigns (${firstFew(paths)}). Compress one campaign’s folder.`,
    fr: `L’archive contient plusieurs campagnes (${firstFew(paths)}). Compressez le dossier d’une seule campagne.`,
  })),
});
