import type { Localized } from '../../evaluation/language.js';
import { catalog, error, excerpt, quoteEn, quoteFr } from './catalog.js';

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
  'unknown-key': error((key: string) => ({
    en: `The key ${quoteEn(key)} is not known here. Check its spelling and its indentation.`,
    fr: `La clé ${quoteFr(key)} est inconnue à cet endroit. Vérifiez son orthographe et son indentation.`,
  })),
  'missing-key': error((key: string, expected: Localized) => ({
    en: `The key ${quoteEn(key)} is missing or empty. Give it ${expected.en}.`,
    fr: `La clé ${quoteFr(key)} est absente ou vide. Donnez-lui ${expected.fr}.`,
  })),
  'invalid-setting': error((key: string, expected: Localized) => ({
    en: `The value of ${quoteEn(key)} is not valid. Give it ${expected.en}.`,
    fr: `La valeur de ${quoteFr(key)} n’est pas valide. Donnez-lui ${expected.fr}.`,
  })),
  'invalid-date': error((text: string, zone: string) => ({
    en: `${quoteEn(text)} is not one definite instant in the zone ${zone}. Write it as 2027-02-08 23:59; during a clock change, add the offset (+01:00).`,
    fr: `${quoteFr(text)} ne désigne pas un instant précis dans le fuseau ${zone}. Écrivez par exemple 2027-02-08 23:59 ; lors d’un changement d’heure, ajoutez le décalage (+01:00).`,
  })),
  'deadline-without-time': error((day: string) => ({
    en: `The deadline has no time of day. For the end of that day, write ${day} 23:59.`,
    fr: `La date limite n’a pas d’heure. Pour la fin de cette journée, écrivez ${day} 23:59.`,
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
  'duplicate-run': error((name: string) => ({
    en: `Two runs of this task are named ${quoteEn(name)}. Give one of them another "name".`,
    fr: `Deux runs de cette tâche s’appellent ${quoteFr(name)}. Donnez un autre « name » à l’un des deux.`,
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
