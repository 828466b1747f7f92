import { catalog, error, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const RETRIEVAL_PROBLEMS = catalog({
  'invalid-ranking-line': error(() => ({
    en: 'This is not a line of a TREC document run. Write "topic Q0 document rank score tag", with spaces or tabs between the fields and no header.',
    fr: 'Ce n’est pas une ligne de run TREC de documents. Écrivez « topic Q0 document rank score tag », les champs séparés par des espaces ou des tabulations, sans en-tête.',
  })),
  'invalid-document-score': error((score: string) => ({
    en: `The score, in the fifth field, is ${quoteEn(score)}. Write a number with a decimal point, such as 12.5, and no header line.`,
    fr: `Le score, au cinquième champ, est ${quoteFr(score)}. Écrivez un nombre avec un point décimal, comme 12.5, sans ligne d’en-tête.`,
  })),
  'invalid-qrels-line': error(() => ({
    en: 'This is not a line of TREC qrels. Write "topic 0 document grade", where the grade is a whole number, with spaces or tabs between the fields and no header.',
    fr: 'Ce n’est pas une ligne de qrels TREC. Écrivez « topic 0 document grade », où grade est un entier, les champs séparés par des espaces ou des tabulations, sans en-tête.',
  })),
  'document-twice': error((document: string, topic: string) => ({
    en: `Document ${quoteEn(document)} already has a line for ${quoteEn(topic)}. Keep one.`,
    fr: `Le document ${quoteFr(document)} a déjà une ligne pour ${quoteFr(topic)}. Gardez-en une seule.`,
  })),
  'no-documents-listed': error(() => ({
    en: 'The file lists no document. Check that it was written whole.',
    fr: 'Le fichier ne cite aucun document. Vérifiez qu’il a été écrit en entier.',
  })),
  'ranks-against-scores': warning((count: number) => ({
    en: `The rank column is ignored, and gives another order than the scores (topics: ${count}). As in trec_eval, documents go by falling score, and equal scores by falling id.`,
    fr: `La colonne du rang est ignorée, et donne un autre ordre que les scores (sujets : ${count}). Comme dans trec_eval, les documents vont par score décroissant, puis par identifiant décroissant.`,
  })),
  'topics-not-in-run': warning((topics: readonly string[]) => ({
    en: `Topics of the qrels that the run lacks score 0 (${topics.length}): ${firstFew(topics)}.`,
    fr: `Les sujets des qrels absents du run valent 0 (${topics.length}) : ${firstFew(topics)}.`,
  })),
  'topics-not-in-qrels': warning((topics: readonly string[]) => ({
    en: `Topics that the qrels lack are left out (${topics.length}): ${firstFew(topics)}.`,
    fr: `Les sujets absents des qrels sont écartés (${topics.length}) : ${firstFew(topics)}.`,
  })),
  'ranking-without-corpus': error(() => ({
    en: 'Provided documents come from the task’s corpus, and it has none. Give it a corpus first.',
    fr: 'Les documents fournis viennent du corpus de la tâche, qui n’en a pas. Donnez-lui d’abord un corpus.',
  })),
  'unknown-ranked-document': error((id: string) => ({
    en: `The corpus has no document ${quoteEn(id)}. Write the id exactly as the corpus does, with %20 for a space.`,
    fr: `Le corpus n’a pas de document ${quoteFr(id)}. Écrivez l’identifiant exactement comme dans le corpus, avec %20 pour une espace.`,
  })),
  'questions-not-ranked': warning((ids: readonly string[]) => ({
    en: `Questions that the file lacks get no document (${ids.length}): ${firstFew(ids)}.`,
    fr: `Les questions absentes du fichier n’ont aucun document (${ids.length}) : ${firstFew(ids)}.`,
  })),
  'ranking-cut': warning((depth: number, count: number) => ({
    en: `Only the first ${depth} documents of a question are kept (questions cut: ${count}).`,
    fr: `Seuls les ${depth} premiers documents d’une question sont gardés (questions tronquées : ${count}).`,
  })),
});
