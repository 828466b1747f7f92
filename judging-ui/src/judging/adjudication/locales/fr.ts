import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  noQuestion: 'Cette adresse ne désigne aucune question. Choisissez-en une dans l’onglet Verdicts.',
  tabs: { verdicts: 'Verdicts', sample: 'Échantillon' },
  search: {
    label: 'Chercher une question',
    help: 'Par son identifiant ou ses mots. Entrée ouvre la première.',
    table: 'Questions jugées',
    question: 'Question',
    items: 'Éléments jugés',
    disputed: 'En désaccord',
    adjudicated: 'Arbitrés',
    noneJudged: 'Aucune question n’est encore jugée',
    noMatch: 'Aucune question jugée ne correspond',
  },
  disputes: { label: 'Désaccord', class: 'Classe à choisir', referral: 'Renvoyé à l’arbitre' },
  judge: 'Juge {{seat}} :',
  referred: 'vous l’a renvoyé',
  gone: 'Ces éléments sont retournés aux juges. Rechargez la page.',
  undo: 'Annuler ma décision',
  next: 'Suivant',
  previous: 'Précédent',
  sample: {
    size: 'Taille',
    seed: 'Graine',
    draw: 'Tirer',
    population_one: 'Tiré de {{count, number}} verdict unanime.',
    population_other: 'Tiré de {{count, number}} verdicts unanimes.',
    tally: 'À vérifier : {{open, number}} · confirmés : {{confirmed, number}} · infirmés : {{overruled, number}}',
    confirm: 'Confirmer',
    none: 'Les juges ne s’accordent encore sur aucun verdict',
    done: 'L’échantillon est vérifié',
    more: 'Une plus grande taille le prolonge, et une autre graine en tire un nouveau.',
  },
};
