import { catalog, error, quoteEn, quoteFr } from './catalog.js';

export const ENCODING_PROBLEMS = catalog({
  'unknown-encoding': error(() => ({
    en: 'This line is not UTF-8 text. Saved by Excel on Windows? Choose windows-1252. Otherwise choose the file’s own encoding, or save it as UTF-8.',
    fr: 'Cette ligne n’est pas du texte UTF-8. Fichier enregistré par Excel sous Windows ? Choisissez windows-1252. Sinon, choisissez l’encodage du fichier, ou enregistrez-le en UTF-8.',
  })),
  'wrong-encoding': error((encoding: string) => ({
    en: `This line cannot be read as ${encoding}. Choose another encoding, or save the file as UTF-8.`,
    fr: `Cette ligne est illisible en ${encoding}. Choisissez un autre encodage, ou enregistrez le fichier en UTF-8.`,
  })),
  'mixed-encoding': error((encoding: string) => ({
    en: `This line holds UTF-8 text, but the file is read as ${encoding}. If the whole file is UTF-8, choose utf-8. If it mixes encodings, save all of it as UTF-8.`,
    fr: `Cette ligne contient du texte UTF-8, mais le fichier est lu en ${encoding}. Si tout le fichier est en UTF-8, choisissez utf-8. S’il mélange les encodages, enregistrez le tout en UTF-8.`,
  })),
  'unmarked-utf16': error(() => ({
    en: 'This line looks like UTF-16, but the file does not start with the mark (BOM) that says so. If the whole file is UTF-16, choose utf-16le or utf-16be. Otherwise save all of it as UTF-8.',
    fr: 'Cette ligne semble être en UTF-16, mais le fichier ne commence pas par la marque (BOM) qui l’indique. Si tout le fichier est en UTF-16, choisissez utf-16le ou utf-16be. Sinon, enregistrez le tout en UTF-8.',
  })),
  'unknown-declared-encoding': error((encoding: string) => ({
    en: `The file declares the encoding ${quoteEn(encoding)}, which is unknown. Correct the declaration, or save the file as UTF-8.`,
    fr: `Le fichier déclare l’encodage ${quoteFr(encoding)}, qui est inconnu. Corrigez la déclaration, ou enregistrez le fichier en UTF-8.`,
  })),
});
