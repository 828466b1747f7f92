import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  criterion: 'Critère {{place, number}}',
  add: 'Ajouter un critère',
  up: 'Monter le critère {{place, number}}',
  down: 'Descendre le critère {{place, number}}',
  remove: 'Retirer le critère {{place, number}}',
  name: 'Nom',
  nameHelp: 'Un mot ou deux pour les résultats, par exemple exactitude.',
  question: 'Question posée aux juges',
  questionHelp: 'À défaut, ils lisent le nom.',
  tolerance: 'Tolérance, en échelons',
  toleranceHelp: 'Jusqu’à cet écart, la moyenne des juges vaut verdict. Au-delà, un arbitre tranche.',
  options: 'Options',
  optionsHelp: 'Un nombre plus élevé est meilleur. Les juges les voient en ordre croissant.',
  optionNumber: 'Nombre de l’option {{place, number}}',
  optionName: 'Nom de l’option {{place, number}}',
  noName: 'Nom (facultatif)',
  addOption: 'Ajouter une option',
  removeOption: 'Retirer l’option {{place, number}}',
  presets: { title: 'Échelles courantes', five: '1 à 5', likert: 'Likert', yesNo: 'Oui ou non', ten: '0 à 10' },
  words: {
    stronglyDisagree: 'Pas du tout d’accord',
    disagree: 'Pas d’accord',
    neither: 'Ni l’un ni l’autre',
    agree: 'D’accord',
    stronglyAgree: 'Tout à fait d’accord',
    no: 'Non',
    yes: 'Oui',
  },
  give: 'Indiquez {{what}}.',
  mendFirst: 'Corrigez d’abord les critères signalés.',
  unequalScales:
    'Ces échelles diffèrent : la plus large pèse davantage dans la note. Pour des poids égaux, classez les runs selon « Note, de 0 à 1 », en haut de ce formulaire.',
  asks: '{{name}}, « {{question}} »',
  summary: '{{name}} ({{scale}} ; tolérance {{tolerance}})',
  preview: {
    title: 'Ce que voit un juge',
    help: 'Vous pouvez l’essayer. Rien n’est enregistré.',
    question: 'Pourquoi la glace flotte-t-elle ?',
    answer:
      'En gelant, les molécules d’eau forment un réseau aéré qui occupe plus de place. La glace est donc moins dense que l’eau liquide, et flotte sur elle.',
  },
};
