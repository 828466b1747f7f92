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
  'run-too-large': error((mebibytes: number) => ({
    en: `The run is larger than ${mebibytes} MiB, once unpacked. Remove the fields that are not needed.`,
    fr: `Le run dépasse ${mebibytes} Mio, une fois décompressé. Supprimez les champs inutiles.`,
  })),
  'run-too-long': error((lines: number) => ({
    en: `The run has more than ${lines} lines. Remove the blank ones, and write one response a line.`,
    fr: `Le run a plus de ${lines} lignes. Supprimez les lignes vides, et écrivez une réponse par ligne.`,
  })),
  'too-many-tokens': error((limit: number) => ({
    en: `The run’s answers hold more than ${limit} words and marks, counting up to here. Shorten them.`,
    fr: `Les réponses du run comptent plus de ${limit} mots et signes, jusqu’ici. Raccourcissez-les.`,
  })),
  'cell-too-long': error((limit: number) => ({
    en: `This cell has more than ${limit} characters. Shorten it.`,
    fr: `Cette cellule a plus de ${limit} caractères. Raccourcissez-la.`,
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
