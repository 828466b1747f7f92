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
  'unknown-measure': error((name: string, names: readonly string[]) => ({
    en: `This task has no measure ${quoteEn(name)} to rank by. Its measures: ${names.join(', ')}.`,
    fr: `Cette tâche n’a pas de mesure ${quoteFr(name)} pour classer les runs. Ses mesures : ${names.join(', ')}.`,
  })),
  'second-without-judges': error((rule: string) => ({
    en: `Nobody judges this task, so a model can give it no second opinion. Remove ${quoteEn(rule)} from its rules of judging.`,
    fr: `Personne ne juge cette tâche : un modèle ne peut pas y donner de second avis. Retirez ${quoteFr(rule)} de ses règles de jugement.`,
  })),
  'second-without-verdicts': error((rule: string, kind: string) => ({
    en: `The votes of a task of the kind ${kind} are averaged, so it has no verdict for a model to confirm or contradict. Remove ${quoteEn(rule)} from its rules of judging.`,
    fr: `Les votes d’une tâche du genre ${kind} sont moyennés : elle n’a pas de verdict qu’un modèle puisse confirmer ou contredire. Retirez ${quoteFr(rule)} de ses règles de jugement.`,
  })),
  'second-of-two': error((judges: number) => ({
    en: `A model can be the second judge only where items have 2 judges, and here they have ${judges}. Ask for 2 judges, or do without the model as second judge.`,
    fr: `Un modèle ne peut être second juge que si les items ont 2 juges ; ici, ils en ont ${judges}. Demandez 2 juges, ou renoncez au modèle comme second juge.`,
  })),
  'second-with-specialist': error(() => ({
    en: 'With a model as second judge, one person can settle an item, and might be no specialist. Ask for 2 specialists, or for specialists in disputes only, or do without the model.',
    fr: 'Avec un modèle comme second juge, une seule personne peut régler un item, sans être spécialiste. Demandez 2 spécialistes, ou des spécialistes pour les seuls désaccords, ou renoncez au modèle.',
  })),
  'secret-column': error((name: string) => ({
    en: `The column ${quoteEn(name)} cannot be released: teams never get the key, its source or the split. If it holds something else, rename it.`,
    fr: `La colonne ${quoteFr(name)} ne peut pas être diffusée : les équipes ne reçoivent jamais le corrigé, sa source ni la colonne split. Si elle contient autre chose, renommez-la.`,
  })),
  'released-column-missing': warning((name: string) => ({
    en: `The rules release the column ${quoteEn(name)}, which no question has. Check its spelling.`,
    fr: `Les règles diffusent la colonne ${quoteFr(name)}, qu’aucune question ne possède. Vérifiez son orthographe.`,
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
    en: `Responses with no answer (${count}, the first here) earn nothing, unless the key is NIL.`,
    fr: `Les lignes sans réponse (${count}, dont la première ici) ne rapportent rien, sauf si la réponse attendue est NIL.`,
  })),
  'text-too-long': error((words: number, limit: number) => ({
    en: `The text has ${words} words. Shorten it to ${limit} at most.`,
    fr: `Le texte compte ${words} mots. Réduisez-le à ${limit} au plus.`,
  })),
  'votes-on-other-runs': warning((count: number, names: readonly string[]) => ({
    en: `Rows about runs that were not given (${firstFew(names)}) are left out: ${count}, the first here.`,
    fr: `Les lignes qui portent sur des runs non fournis (${firstFew(names)}) sont ignorées : ${count}, dont la première ici.`,
  })),
  'other-criterion': warning((name: string, names: readonly string[]) => ({
    en: `${quoteEn(name)} is not one of the task’s criteria (${firstFew(names)}). It counts as a further one.`,
    fr: `${quoteFr(name)} n’est pas un des critères de la tâche (${firstFew(names)}). Il compte comme un critère de plus.`,
  })),
  'misspelt-criterion': error((name: string, meant: string) => ({
    en: `${quoteEn(name)} is close to the criterion ${quoteEn(meant)}. Correct it, or add it to the task’s criteria.`,
    fr: `${quoteFr(name)} ressemble au critère ${quoteFr(meant)}. Corrigez-le, ou ajoutez-le aux critères de la tâche.`,
  })),
  'prompts-without-text': warning((ids: readonly string[], total: number) => ({
    en: `No text for ${ids.length} of the ${total} prompts (${firstFew(ids)}). A missing text loses to every run that gives one.`,
    fr: `Aucun texte pour ${ids.length} des ${total} consignes (${firstFew(ids)}). Un texte manquant perd contre tout run qui en donne un.`,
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
