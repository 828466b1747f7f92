import { catalog, error, firstFew, quoteEn, quoteFr, warning } from '../formats/messages/catalog.js';

const LOOKS_LIKE_NUMBER = /^\d+([.,]\d+)?(e\+\d+)?$/i;

export const RUN_PROBLEMS = catalog({
  'empty-run': error(() => ({
    en: 'The run holds no response. Write a header line, then one response a line.',
    fr: 'Le run ne contient aucune réponse. Écrivez une ligne d’en-tête, puis une réponse par ligne.',
  })),
  'invalid-rank': error((rank: string) => ({
    en: `The rank ${quoteEn(rank)} is not a whole number. Number each question’s responses 1, 2, 3…`,
    fr: `Le rang ${quoteFr(rank)} n’est pas un nombre entier. Numérotez 1, 2, 3… les réponses à chaque question.`,
  })),
  'rank-out-of-range': error((rank: string, id: string, limit: number) => ({
    en: `The rank ${quoteEn(rank)} is out of range for question ${quoteEn(id)}. Use ranks from 1 to ${limit}.`,
    fr: `Le rang ${quoteFr(rank)} est hors limites pour la question ${quoteFr(id)}. Utilisez les rangs 1 à ${limit}.`,
  })),
  'duplicate-rank': error((rank: number, id: string, firstLine: number) => ({
    en: `Question ${quoteEn(id)} already has rank ${rank}, on line ${firstLine}. Give each response its own rank.`,
    fr: `La question ${quoteFr(id)} a déjà le rang ${rank}, à la ligne ${firstLine}. Donnez un rang différent à chaque réponse.`,
  })),
  'too-many-answers': error((id: string, count: number, limit: number) => ({
    en: `Question ${quoteEn(id)} has ${count} responses, and takes at most ${limit}. Remove this one.`,
    fr: `La question ${quoteFr(id)} a ${count} réponses, pour un maximum de ${limit}. Supprimez celle-ci.`,
  })),
  'unknown-document': error((id: string) => ({
    en: `The corpus has no document ${quoteEn(id)}. Write the id exactly as the corpus does, or NIL for no answer.${LOOKS_LIKE_NUMBER.test(id) ? ' If Excel made a number of it, format the column as Text.' : ''}`,
    fr: `Le corpus n’a pas de document ${quoteFr(id)}. Écrivez l’identifiant exactement comme dans le corpus, ou NIL s’il n’y a pas de réponse.${LOOKS_LIKE_NUMBER.test(id) ? ' Si Excel en a fait un nombre, mettez la colonne au format Texte.' : ''}`,
  })),
  'passage-too-long': error((length: number, limit: number) => ({
    en: `The passage has ${length} characters. Shorten it to ${limit} at most.`,
    fr: `Le passage compte ${length} caractères. Réduisez-le à ${limit} au plus.`,
  })),
  'passage-not-in-document': error((passage: string, id: string) => ({
    en: `The passage ${quoteEn(passage)} is not in document ${quoteEn(id)}, even comparing letters and digits only. Copy it from the document, in one piece.`,
    fr: `Le passage ${quoteFr(passage)} ne figure pas dans le document ${quoteFr(id)}, même en ne comparant que les lettres et les chiffres. Copiez-le du document, d’un seul tenant.`,
  })),
  'nil-with-text': error(() => ({
    en: 'NIL says that there is no answer, yet this line gives an answer or a passage. Empty those cells, or replace NIL.',
    fr: 'NIL indique qu’il n’y a pas de réponse, or cette ligne donne une réponse ou un passage. Videz ces cellules, ou remplacez NIL.',
  })),
  'invalid-score': error((score: string) => ({
    en: `The score ${quoteEn(score)} is not a plain number. Write it like 0.85, or leave it empty.`,
    fr: `Le score ${quoteFr(score)} n’est pas un nombre simple. Écrivez par exemple 0.85, ou laissez la cellule vide.`,
  })),
  'repeated-answer': warning((id: string, firstLine: number) => ({
    en: `This repeats the answer to question ${quoteEn(id)} on line ${firstLine}. At most one of the two can earn.`,
    fr: `Cette réponse à la question ${quoteFr(id)} répète celle de la ligne ${firstLine}. Au plus une des deux peut compter.`,
  })),
  'unanswered-questions': warning((ids: readonly string[], total: number) => ({
    en: `No response to ${ids.length} of the ${total} questions (${firstFew(ids)}). An unanswered question scores 0.`,
    fr: `Aucune réponse à ${ids.length} des ${total} questions (${firstFew(ids)}). Une question sans réponse vaut 0.`,
  })),
  'missing-passage': warning((count: number) => ({
    en: `Responses without a passage: ${count}, the first here. They earn nothing in the passage scores until they have one.`,
    fr: `Réponses sans passage : ${count}, dont la première ici. Sans passage, elles ne rapportent rien aux scores des passages.`,
  })),
  'missing-answer': warning((count: number) => ({
    en: `Responses with an empty answer: ${count}, the first here. They keep their rank and earn nothing.`,
    fr: `Réponses vides : ${count}, dont la première ici. Elles gardent leur rang et ne rapportent rien.`,
  })),
  'unused-documents': warning(() => ({
    en: 'Responses are judged here without their documents, so this column is ignored.',
    fr: 'Les réponses sont jugées ici sans leur document : cette colonne est ignorée.',
  })),
});
