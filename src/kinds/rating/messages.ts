import { catalog, error, firstFew, quoteEn, quoteFr, warning } from '../../formats/messages/catalog.js';

export const RATING_PROBLEMS = catalog({
  'criterion-not-rated': error((name: string, known: readonly string[]) => ({
    en: `The task has no criterion ${quoteEn(name)}. Its criteria: ${firstFew(known, 20)}.`,
    fr: `La tâche n’a pas de critère ${quoteFr(name)}. Ses critères : ${firstFew(known, 20)}.`,
  })),
  'invalid-scale-numbers': error((numbers: string) => ({
    en: `${quoteEn(numbers)} is not the numbers of a scale, in rising order, such as 1|2|3. Empty this cell for the criterion’s present scale.`,
    fr: `${quoteFr(numbers)} ne donne pas les nombres d’une échelle, en ordre croissant, comme 1|2|3. Videz cette cellule pour l’échelle actuelle du critère.`,
  })),
  'criteria-needed': error((name: string) => ({
    en: `The judgments do not show the scale of ${quoteEn(name)}. Give the criteria, as in --set criteria=accuracy:0..3,fluency:1..7.`,
    fr: `Les jugements ne montrent pas l’échelle de ${quoteFr(name)}. Indiquez les critères, par exemple --set criteria=exactitude:0..3,aisance:1..7.`,
  })),
  'scale-assumed': warning((names: readonly string[]) => ({
    en: `These criteria are taken to go from 1 to 5: ${firstFew(names)}. For other scales, write for example --set criteria=accuracy:0..3,fluency:1..7.`,
    fr: `Ces critères sont supposés aller de 1 à 5 : ${firstFew(names)}. Pour d’autres échelles, écrivez par exemple --set criteria=exactitude:0..3,aisance:1..7.`,
  })),
  'unanswered-get-lowest': warning((ids: readonly string[], total: number) => ({
    en: `No response to ${ids.length} of the ${total} questions (${firstFew(ids)}). An unanswered question gets the lowest option of each criterion.`,
    fr: `Aucune réponse à ${ids.length} des ${total} questions (${firstFew(ids)}). Une question sans réponse reçoit l’option la plus basse de chaque critère.`,
  })),
});
