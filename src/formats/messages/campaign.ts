import type { Localized } from '../../evaluation/language.js';
import { catalog, error, excerpt, quoteEn, quoteFr } from './catalog.js';

function didYouMean(suggestion: string | null): Localized {
  return suggestion === null
    ? { en: '', fr: '' }
    : { en: ` Did you mean ${quoteEn(suggestion)}?`, fr: ` Vouliez-vous écrire ${quoteFr(suggestion)} ?` };
}

export const CAMPAIGN_PROBLEMS = catalog({
  'no-campaign-file': error(() => ({
    en: 'There is no campaign.yaml here. Give the folder that holds it.',
    fr: 'Il n’y a pas de fichier campaign.yaml ici. Indiquez le dossier qui le contient.',
  })),
  'campaign-file-too-long': error((limit: number) => ({
    en: `campaign.yaml is longer than ${limit} characters. Put long texts in files of their own.`,
    fr: `campaign.yaml dépasse ${limit} caractères. Placez les textes longs dans des fichiers à part.`,
  })),
  'invalid-yaml': error((detail: string) => ({
    en: `This is not valid YAML (${excerpt(detail, 200)}). Check the indentation, and put text that holds ":" between quotation marks.`,
    fr: `Ce n’est pas du YAML valide (${excerpt(detail, 200)}). Vérifiez l’indentation, et mettez entre guillemets les textes qui contiennent « : ».`,
  })),
  'two-corpora': error(() => ({
    en: 'A task has either "corpus", which teams download, or "external_corpus". Keep one. The documents of an external corpus that judges read go under "cited_documents".',
    fr: 'Une tâche a soit « corpus », que les équipes téléchargent, soit « external_corpus ». N’en gardez qu’un. Les documents d’un corpus externe que lisent les juges vont sous « cited_documents ».',
  })),
  'corpus-not-external': error(() => ({
    en: '"cited_documents" are those of an external corpus. Name that corpus under "external_corpus".',
    fr: '« cited_documents » désigne les documents d’un corpus externe. Nommez ce corpus sous « external_corpus ».',
  })),
  'invalid-indentation': error(() => ({
    en: 'This line is indented with a tab or a no-break space, which YAML does not allow. Indent with ordinary spaces.',
    fr: 'Cette ligne est indentée par une tabulation ou une espace insécable, ce que YAML interdit. Indentez avec des espaces ordinaires.',
  })),
  'duplicate-key': error((key: string, firstLine: number) => ({
    en: `The key ${quoteEn(key)} is already on line ${firstLine}. Keep one, or start the next item of a list with "- ".`,
    fr: `La clé ${quoteFr(key)} figure déjà à la ligne ${firstLine}. N’en gardez qu’une, ou commencez l’élément suivant d’une liste par « - ».`,
  })),
  'unknown-alias': error((name: string) => ({
    en: `The alias ${quoteEn(name)} names no anchor that ends above it. Put text that starts with "*" between quotation marks.`,
    fr: `L’alias ${quoteFr(name)} ne désigne aucune ancre terminée plus haut. Mettez entre guillemets un texte qui commence par « * ».`,
  })),
  'too-many-settings': error((values: number, aliases: number) => ({
    en: `campaign.yaml has more than ${aliases} aliases, or more than ${values} keys and values once they are expanded. Split the campaign.`,
    fr: `campaign.yaml a plus de ${aliases} alias, ou plus de ${values} clés et valeurs une fois ceux-ci développés. Découpez la campagne.`,
  })),
  'unknown-key': error((key: string, suggestion: string | null, known: readonly string[]) => ({
    en: `The key ${quoteEn(key)} is not known here.${didYouMean(suggestion).en || ` Check its indentation; the keys here are: ${known.join(', ')}.`}`,
    fr: `La clé ${quoteFr(key)} est inconnue à cet endroit.${didYouMean(suggestion).fr || ` Vérifiez son indentation ; les clés possibles ici sont : ${known.join(', ')}.`}`,
  })),
  'missing-key': error((key: string, expected: Localized) => ({
    en: `The key ${quoteEn(key)} is missing or empty. Give it ${expected.en}.`,
    fr: `La clé ${quoteFr(key)} est absente ou vide. Donnez-lui ${expected.fr}.`,
  })),
  'invalid-setting': error((key: string, expected: Localized, suggestion: string | null) => ({
    en: `The value of ${quoteEn(key)} is not valid.${didYouMean(suggestion).en} Give it ${expected.en}.`,
    fr: `La valeur de ${quoteFr(key)} n’est pas valide.${didYouMean(suggestion).fr} Donnez-lui ${expected.fr}.`,
  })),
  'deadline-without-time': error((day: string) => ({
    en: `The deadline ${quoteEn(day)} has no time of day. For the end of that day, write 23:59 after the date.`,
    fr: `La date limite ${quoteFr(day)} n’a pas d’heure. Pour la fin de cette journée, écrivez 23:59 après la date.`,
  })),
  'deadline-without-questions': error(() => ({
    en: 'The schedule has a deadline but never releases the questions. Add a "questions" date.',
    fr: 'Le calendrier a une date limite mais ne diffuse jamais les questions. Ajoutez une date « questions ».',
  })),
  'schedule-out-of-order': error(() => ({
    en: 'The dates are out of order. Release the corpus no later than the questions, and set the deadline after both.',
    fr: 'Les dates ne sont pas dans l’ordre. Diffusez le corpus au plus tard avec les questions, et fixez la date limite après.',
  })),
  'too-many-specialists': error((judges: number) => ({
    en: `Specialists count among an item’s ${judges} judges. Lower "specialists" or raise "judges".`,
    fr: `Les spécialistes comptent parmi les ${judges} juges d’un item. Réduisez « specialists » ou augmentez « judges ».`,
  })),
  'duplicate-task': error((id: string) => ({
    en: `Two tasks have the id ${quoteEn(id)}. Rename one.`,
    fr: `Deux tâches ont l’identifiant ${quoteFr(id)}. Renommez l’une des deux.`,
  })),
  'differs-from-series': error((key: string, first: string) => ({
    en: `The tasks of a series share "${key}". Set it on the first one, ${quoteEn(first)}, or take this task out of the series.`,
    fr: `Les tâches d’une série partagent « ${key} ». Indiquez-le dans la première, ${quoteFr(first)}, ou sortez cette tâche de la série.`,
  })),
  'duplicate-run': error((name: string) => ({
    en: `Two runs of this task are named ${quoteEn(name)}. Give one of them another "name".`,
    fr: `Deux runs de cette tâche s’appellent ${quoteFr(name)}. Donnez un autre « name » à l’un des deux.`,
  })),
  'duplicate-file': error((name: string) => ({
    en: `Two files of this task are named ${quoteEn(name)}, whatever the case. Give one of them another "name".`,
    fr: `Deux fichiers de cette tâche s’appellent ${quoteFr(name)}, à la casse près. Donnez un autre « name » à l’un des deux.`,
  })),
  'key-given-to-teams': error((path: string) => ({
    en: `${quoteEn(path)} holds a task’s questions or judgments, and so its key. If teams really should get it, list a copy.`,
    fr: `${quoteFr(path)} contient les questions ou les jugements d’une tâche, donc son corrigé. Si les équipes doivent vraiment le recevoir, indiquez une copie.`,
  })),
  'path-outside-folder': error((path: string) => ({
    en: `${quoteEn(path)} leads out of the campaign’s folder. Copy the file into it, and give a path relative to campaign.yaml.`,
    fr: `${quoteFr(path)} sort du dossier de la campagne. Copiez-y le fichier, et indiquez un chemin relatif à campaign.yaml.`,
  })),
  'missing-file': error((path: string) => ({
    en: `There is no file ${quoteEn(path)} inside the campaign’s folder. Check the path, which is relative to campaign.yaml.`,
    fr: `Il n’y a pas de fichier ${quoteFr(path)} dans le dossier de la campagne. Vérifiez le chemin, qui est relatif à campaign.yaml.`,
  })),
});
