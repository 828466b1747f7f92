import { catalog, error } from './catalog.js';

export const SIZE_PROBLEMS = catalog({
  'file-too-large': error((gibibytes: number) => ({
    en: `The file is larger than ${gibibytes} GiB. Check that this is the right file.`,
    fr: `Le fichier dépasse ${gibibytes} Gio. Vérifiez qu’il s’agit du bon fichier.`,
  })),
  'table-too-large': error((characters: number, lines: number) => ({
    en: `The table has more than ${characters} characters or ${lines} lines. Check that this is the right file.`,
    fr: `La table a plus de ${characters} caractères ou de ${lines} lignes. Vérifiez qu’il s’agit du bon fichier.`,
  })),
  'too-many-columns': error((limit: number) => ({
    en: `The table has more than ${limit} columns. Write one record a line.`,
    fr: `La table a plus de ${limit} colonnes. Écrivez un enregistrement par ligne.`,
  })),
  'too-many-values': error((limit: number) => ({
    en: `This JSON holds more than ${limit} values. Remove the fields that are not needed, or write one record a line.`,
    fr: `Ce JSON contient plus de ${limit} valeurs. Supprimez les champs inutiles, ou écrivez un enregistrement par ligne.`,
  })),
});
