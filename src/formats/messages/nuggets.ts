import { catalog, error, quoteEn, quoteFr, warning } from './catalog.js';

export const NUGGET_PROBLEMS = catalog({
  'no-nuggets': warning(() => ({
    en: 'The file has no nugget. Give one a row, under the columns "question", "nugget" and "text".',
    fr: 'Le fichier ne contient aucune pépite. Donnez-en une par ligne, sous les colonnes « question », « nugget » et « text ».',
  })),
  'drafts-left-out': warning((count: number) => ({
    en: `A model’s drafts are left out: ${count}. To accept one, empty its cell in the column "drafted_by".`,
    fr: `Des propositions d’un modèle sont laissées de côté : ${count}. Pour en accepter une, videz sa cellule dans la colonne « drafted_by ».`,
  })),
  'too-many-nuggets': error((question: string, limit: number) => ({
    en: `Question ${quoteEn(question)} has more than ${limit} nuggets. Merge or remove some.`,
    fr: `La question ${quoteFr(question)} a plus de ${limit} pépites. Fusionnez-en ou retirez-en.`,
  })),
  'invalid-weight': error((value: string) => ({
    en: `The weight ${quoteEn(value)} is not a number from 0 to 1. Correct it, or leave it blank.`,
    fr: `Le poids ${quoteFr(value)} n’est pas un nombre compris entre 0 et 1. Corrigez-le, ou laissez-le vide.`,
  })),
  'not-a-trec-nugget': error(() => ({
    en: 'A line of TREC’s nuggets has the question, the nugget’s number, "vital", "okay" or a weight, and then the text.',
    fr: 'Une ligne de pépites de TREC donne la question, le numéro de la pépite, « vital », « okay » ou un poids, puis le texte.',
  })),
  'nuggets-differ': error((question: string, line: number) => ({
    en: `Question ${quoteEn(question)} has other nuggets on line ${line}. Keep one list.`,
    fr: `La question ${quoteFr(question)} a d’autres pépites à la ligne ${line}. Ne gardez qu’une liste.`,
  })),
  'nuggets-among-questions': warning((column: string) => ({
    en: `The column ${quoteEn(column)} is ignored. Nuggets have a table of their own: give it on the Nuggets page, under "nuggets:" in campaign.yaml, or with --nuggets.`,
    fr: `La colonne ${quoteFr(column)} est ignorée. Les pépites ont leur propre table : donnez-la sur la page Pépites, sous « nuggets: » dans campaign.yaml, ou avec --nuggets.`,
  })),
});
