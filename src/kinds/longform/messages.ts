import { catalog, error, firstFew, quoteEn, quoteFr, warning } from '../../formats/messages/catalog.js';

const SENTENCES = '[{"text": "…", "citations": ["doc-1"]}]';

export const LONGFORM_PROBLEMS = catalog({
  'invalid-sentences': error(() => ({
    en: `The answer is neither a text nor a list of sentences. Write a list as ${SENTENCES}.`,
    fr: `La réponse n’est ni un texte ni une liste de phrases. Écrivez une liste ainsi : ${SENTENCES}.`,
  })),
  'invalid-documents': error(() => ({
    en: 'The documents that a run brings are an object with a text for each id. Write them so, or leave them out.',
    fr: 'Les documents fournis par un run forment un objet qui donne un texte pour chaque identifiant. Écrivez-les ainsi, ou retirez-les.',
  })),
  'answer-differs-from-sentences': error(() => ({
    en: 'The answer is not the text of its sentences. Correct the column "sentences", or remove the column "answer".',
    fr: 'La réponse n’est pas le texte de ses phrases. Corrigez la colonne « sentences », ou retirez la colonne « answer ».',
  })),
  'citation-out-of-range': error((sentence: number, index: string, references: number) => ({
    en: `Sentence ${sentence} cites reference ${index}, which does not exist. The line has ${references} references, counted from 0.`,
    fr: `La phrase ${sentence} cite la référence ${index}, qui n’existe pas. La ligne compte ${references} références, numérotées à partir de 0.`,
  })),
  'citation-not-in-corpus': error((sentence: number, id: string) => ({
    en: `Sentence ${sentence} cites ${quoteEn(id)}, which is not in the corpus. Write the id exactly as the corpus does.`,
    fr: `La phrase ${sentence} cite ${quoteFr(id)}, qui n’est pas dans le corpus. Écrivez l’identifiant exactement comme dans le corpus.`,
  })),
  'too-many-citations': error((count: number, limit: number) => ({
    en: `The answer has ${count} citations. Keep ${limit} at most.`,
    fr: `La réponse compte ${count} citations. Gardez-en ${limit} au plus.`,
  })),
  'answers-without-text': warning((count: number) => ({
    en: `Answers with no text (${count}, the first here) score 0.`,
    fr: `Les réponses sans texte (${count}, dont la première ici) valent 0.`,
  })),
  'no-citations': warning(() => ({
    en: `No sentence cites a document, so the run will score 0 on its citations. Write each answer as ${SENTENCES}.`,
    fr: `Aucune phrase ne cite de document : le run obtiendra 0 pour ses citations. Écrivez chaque réponse ainsi : ${SENTENCES}.`,
  })),
  'nugget-or-sentence': error(() => ({
    en: 'A row is about either a nugget, or a sentence and a document. Fill in "nugget", or else "sentence" and "document".',
    fr: 'Une ligne porte soit sur une pépite, soit sur une phrase et un document. Remplissez « nugget », ou bien « sentence » et « document ».',
  })),
  'unknown-nugget': error((nugget: string, question: string, ids: readonly string[]) => ({
    en: `Question ${quoteEn(question)} has no nugget ${quoteEn(nugget)}. Its nuggets are: ${firstFew(ids) || 'none'}.`,
    fr: `La question ${quoteFr(question)} n’a pas de pépite ${quoteFr(nugget)}. Ses pépites sont : ${firstFew(ids) || 'aucune'}.`,
  })),
  'unknown-sentence': error((sentence: string, count: number) => ({
    en: `The run’s answer has no sentence ${quoteEn(sentence)}. Its sentences go from 1 to ${count}.`,
    fr: `La réponse du run n’a pas de phrase ${quoteFr(sentence)}. Ses phrases vont de 1 à ${count}.`,
  })),
  'document-not-cited': error((sentence: number, id: string, cited: readonly string[]) => ({
    en: `Sentence ${sentence} does not cite ${quoteEn(id)}. It cites: ${firstFew(cited) || 'nothing'}.`,
    fr: `La phrase ${sentence} ne cite pas ${quoteFr(id)}. Elle cite : ${firstFew(cited) || 'rien'}.`,
  })),
});
