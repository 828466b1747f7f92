import { catalog, error, quoteEn, quoteFr, warning } from '../../formats/messages/catalog.js';

export const GRADE_PROBLEMS = catalog({
  'label-without-answer': warning((count: number) => ({
    en: `Rows about a question that their run does not answer (${count}, the first here) are left out.`,
    fr: `Les lignes qui portent sur une question à laquelle leur run ne répond pas (${count}, dont la première ici) sont ignorées.`,
  })),
  'invalid-digest': error((digest: string) => ({
    en: `${quoteEn(digest)} is not the digest of an answer. Empty this cell, and name the run in the column "run".`,
    fr: `${quoteFr(digest)} n’est pas l’empreinte d’une réponse. Videz cette cellule, et nommez le run dans la colonne « run ».`,
  })),
});
