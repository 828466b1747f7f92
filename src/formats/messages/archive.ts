import { catalog, error, excerpt, firstFew, quoteEn, quoteFr } from './catalog.js';

export const ARCHIVE_PROBLEMS = catalog({
  'invalid-archive': error((detail: string) => ({
    en: `This is not a readable zip archive (${excerpt(detail, 200)}). Compress the folder again, without a password.`,
    fr: `Ce n’est pas une archive zip lisible (${excerpt(detail, 200)}). Compressez de nouveau le dossier, sans mot de passe.`,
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
    en: `The archive has more than ${limit} entries. Keep only the files that campaign.yaml names.`,
    fr: `L’archive a plus de ${limit} entrées. Ne gardez que les fichiers cités dans campaign.yaml.`,
  })),
  'archive-too-large': error((limit: number) => ({
    en: `The archive inflates to more than ${limit.toLocaleString('en')} bytes. Keep only the files that campaign.yaml names.`,
    fr: `L’archive décompressée dépasse ${limit.toLocaleString('fr')} octets. Ne gardez que les fichiers cités dans campaign.yaml.`,
  })),
  'several-campaigns': error((paths: readonly string[]) => ({
    en: `The archive holds several campaigns (${firstFew(paths)}). Compress one campaign’s folder.`,
    fr: `L’archive contient plusieurs campagnes (${firstFew(paths)}). Compressez le dossier d’une seule campagne.`,
  })),
});
