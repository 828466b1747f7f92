import type { Localized } from '../evaluation/language.js';
import { catalog, error, firstFew, quoteEn, quoteFr, warning } from '../formats/messages/catalog.js';

export const KIND_PROBLEMS = catalog({
  'unknown-setting': error((key: string, keys: readonly string[]) => ({
    en: `This kind of task has no setting ${quoteEn(key)}. Its settings: ${keys.join(', ') || 'none'}.`,
    fr: `Ce genre de tâche n’a pas de réglage ${quoteFr(key)}. Ses réglages : ${keys.join(', ') || 'aucun'}.`,
  })),
  'unknown-preset': error((name: string, names: readonly string[]) => ({
    en: `This kind of task has no preset ${quoteEn(name)}. Its presets: ${names.join(', ') || 'none'}.`,
    fr: `Ce genre de tâche n’a pas de préréglage ${quoteFr(name)}. Ses préréglages : ${names.join(', ') || 'aucun'}.`,
  })),
  'wrong-setting': error((key: string, expected: Localized) => ({
    en: `The setting ${quoteEn(key)} takes ${expected.en}.`,
    fr: `Le réglage ${quoteFr(key)} attend ${expected.fr}.`,
  })),
  'no-passages': error((kind: string) => ({
    en: `A task of the kind ${kind} has no passages. Its only unit is "answer".`,
    fr: `Une tâche du genre ${kind} n’a pas de passages. Sa seule unité est « answer ».`,
  })),
  'missing-reference': error((id: string) => ({
    en: `Question ${quoteEn(id)} has no right answer. Give it in the column "answers".`,
    fr: `La question ${quoteFr(id)} n’a pas de bonne réponse. Indiquez-la dans la colonne « answers ».`,
  })),
  'wrong-column-value': error((column: string, expected: Localized) => ({
    en: `The column ${quoteEn(column)} takes ${expected.en}.`,
    fr: `La colonne ${quoteFr(column)} attend ${expected.fr}.`,
  })),
  'empty-answers': warning((count: number) => ({
    en: `Responses with no answer earn nothing (${count}, the first here).`,
    fr: `Les lignes sans réponse ne rapportent rien (${count}, dont la première ici).`,
  })),
  'text-too-long': error((words: number, limit: number) => ({
    en: `The text has ${words} words. Shorten it to ${limit} at most.`,
    fr: `Le texte compte ${words} mots. Réduisez-le à ${limit} au plus.`,
  })),
  'votes-on-other-runs': warning((count: number) => ({
    en: `Rows about a run that was not given are left out (${count}, the first here).`,
    fr: `Les lignes qui portent sur un run non fourni sont ignorées (${count}, dont la première ici).`,
  })),
  'file-not-used': warning((kind: string) => ({
    en: `A task of the kind ${kind} has no use for this file, so it is ignored.`,
    fr: `Une tâche du genre ${kind} n’a pas l’usage de ce fichier : il est ignoré.`,
  })),
  'unknown-run': error((name: string, names: readonly string[]) => ({
    en: `There is no run ${quoteEn(name)}. The runs are: ${firstFew(names)}.`,
    fr: `Il n’y a pas de run ${quoteFr(name)}. Les runs sont : ${firstFew(names)}.`,
  })),
});
