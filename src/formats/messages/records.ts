import { catalog, error, quoteEn, quoteFr, warning } from './catalog.js';

export const QUESTION_PROBLEMS = catalog({
  'no-questions': error(() => ({
    en: 'The file holds no question. Write one a row, under the columns id, type and text.',
    fr: 'Le fichier ne contient aucune question. Écrivez-en une par ligne, sous les colonnes id, type et text.',
  })),
  'invalid-count': error((value: string) => ({
    en: `${quoteEn(value)} is not a number of items. Write a whole number, from 1.`,
    fr: `${quoteFr(value)} n’est pas un nombre d’éléments. Écrivez un nombre entier, à partir de 1.`,
  })),
  'invalid-source-start': error((value: string) => ({
    en: `${quoteEn(value)} is not a place in a text. Write how many characters come before the answer, from 0.`,
    fr: `${quoteFr(value)} n’est pas une position dans un texte. Écrivez le nombre de caractères qui précèdent la réponse, à partir de 0.`,
  })),
  'unused-count': warning(() => ({
    en: 'Only list questions have an expected count, so this one is ignored. Check the question’s type.',
    fr: 'Seules les questions de type liste ont un nombre attendu : celui-ci est ignoré. Vérifiez le type de la question.',
  })),
  'invalid-answers': error((value: string) => ({
    en: `${quoteEn(value)} is not a list of answers. Write ["one", "two"] or one|two.`,
    fr: `${quoteFr(value)} n’est pas une liste de réponses. Écrivez ["un", "deux"] ou un|deux.`,
  })),
  'printed-answers': error((value: string) => ({
    en: `${quoteEn(value)} is an array or a dict as Python, NumPy or R prints it, not a list of answers. Write ["one", "two"] or one|two; in pandas, apply "|".join to the texts before saving. An answer that really has this form goes inside such a JSON array.`,
    fr: `${quoteFr(value)} est un tableau ou un dictionnaire tel que l’affiche Python, NumPy ou R, et non une liste de réponses. Écrivez ["un", "deux"] ou un|deux ; dans pandas, appliquez "|".join aux textes avant d’enregistrer. Une réponse qui a réellement cette forme se place dans un tel tableau JSON.`,
  })),
  'tag-like-column': warning((name: string, column: string) => ({
    en: `The column ${quoteEn(name)} is kept as a tag. If it is meant as ${column}, give it that name.`,
    fr: `La colonne ${quoteFr(name)} est conservée comme simple attribut. Si elle tient lieu de ${column}, donnez-lui ce nom.`,
  })),
  'invalid-rewording': error((id: string) => ({
    en: `${quoteEn(id)} is not another question of this file, or leads back to this one. Give the id of the original question.`,
    fr: `${quoteFr(id)} n’est pas une autre question de ce fichier, ou ramène à celle-ci. Indiquez l’identifiant de la question d’origine.`,
  })),
  'unknown-question': error((id: string, original?: string) =>
    original === undefined
      ? {
          en: `There is no question ${quoteEn(id)}. Write the id exactly as the questions file does.`,
          fr: `La question ${quoteFr(id)} n’existe pas. Écrivez l’identifiant exactement comme dans le fichier des questions.`,
        }
      : {
          en: `There is no question ${quoteEn(id)}, but there is ${quoteEn(original)}: Excel, or a data frame, has probably made a number of the id. Format the column as Text, and write the ids again.`,
          fr: `La question ${quoteFr(id)} n’existe pas, mais ${quoteFr(original)} existe : Excel, ou un data frame, a sans doute converti l’identifiant en nombre. Mettez la colonne au format Texte, puis saisissez de nouveau les identifiants.`,
        },
  ),
  'invalid-yesno': error((id: string, answer: string) => ({
    en: `${quoteEn(id)} is a yes/no question, and ${quoteEn(answer)} is neither. Write yes, no, oui, non, true or false.`,
    fr: `${quoteFr(id)} est une question oui/non, et ${quoteFr(answer)} n’est ni l’un ni l’autre. Écrivez oui, non, yes, no, true ou false.`,
  })),
});

export const JUDGMENT_PROBLEMS = catalog({
  'no-judgments': warning(() => ({
    en: 'The file holds no judgment, so no item has a verdict. Check that this is the right file.',
    fr: 'Le fichier ne contient aucun jugement : aucun item n’a donc de verdict. Vérifiez qu’il s’agit du bon fichier.',
  })),
  'label-not-for-unit': error((label: string, labels: readonly string[]) => ({
    en: `A passage cannot be labelled ${label}. Use one of: ${labels.join(', ')}.`,
    fr: `Un passage ne peut pas recevoir le jugement ${label}. Valeurs possibles : ${labels.join(', ')}.`,
  })),
  'yesno-unit': error((id: string) => ({
    en: `${quoteEn(id)} is a yes/no question, whose one label serves both units. Give it under the unit "answer".`,
    fr: `${quoteFr(id)} est une question oui/non, dont l’unique jugement vaut pour les deux unités. Donnez-le sous l’unité « answer ».`,
  })),
  'unused-unit': warning((unit: string, count: number) => ({
    en: `The task does not judge the unit ${quoteEn(unit)}. Labels ignored: ${count}. Add the unit to the task if they should count.`,
    fr: `La tâche ne juge pas l’unité ${quoteFr(unit)}. Jugements ignorés : ${count}. Ajoutez cette unité à la tâche s’ils doivent compter.`,
  })),
  'label-on-nil': warning(() => ({
    en: 'A NIL response takes no label, so this row is ignored. To credit NIL, write NIL in the question’s answers.',
    fr: 'Une réponse NIL ne reçoit pas de jugement : cette ligne est ignorée. Pour créditer NIL, écrivez NIL dans la colonne answers de la question.',
  })),
  'model-without-name': error(() => ({
    en: 'This row is a model’s label, and names no model. Write the model’s name in the column "judge".',
    fr: 'Cette ligne est le jugement d’un modèle, qu’elle ne nomme pas. Écrivez son nom dans la colonne « judge ».',
  })),
  'long-prompt-version': error((most: number) => ({
    en: `A prompt’s version has at most ${most} characters. Give a short name or a digest, and not the prompt itself.`,
    fr: `La version d’un prompt compte ${most} caractères au plus. Donnez un nom court ou une empreinte, et non le prompt lui-même.`,
  })),
  'too-many-models': error((most: number) => ({
    en: `The table names more than ${most} models or versions of a prompt. Check the columns "judge" and "prompt_version".`,
    fr: `La table nomme plus de ${most} modèles ou versions de prompt. Vérifiez les colonnes « judge » et « prompt_version ».`,
  })),
  'people-among-models': warning((count: number) => ({
    en: `Rows whose role is not "model" were left out (${count}). Import people’s judgments apart.`,
    fr: `Les lignes dont le rôle n’est pas « model » ont été écartées (${count}). Importez à part les jugements des personnes.`,
  })),
  'label-without-judge': warning((count: number) => ({
    en: `Rows with no judge are taken as final verdicts (${count}, the first here). Name the judge if they are one person’s labels.`,
    fr: `Les lignes sans juge sont prises pour des verdicts (${count}, dont la première ici). Nommez le juge s’il s’agit des jugements d’une personne.`,
  })),
});
