import type { Translation } from '../../i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Résultats',
  ranking: 'Classement : {{title}}',
  rank: 'Rang',
  run: 'Run',
  team: 'Équipe',
  rankBy: 'Classer selon cette colonne',
  units: {
    answer: 'Réponses courtes',
    passage: 'Passages',
  },
  questions_one: '{{count, number}} question',
  questions_other: '{{count, number}} questions',
  alwaysYes: 'toujours oui : {{score}}',
  judged: 'jugé à {{share}}',
  provisional: 'provisoire',
  notAvailable: 's. o.',
  live: 'En direct',
  publication: 'Publication {{number}}',
  noRun: 'Cette tâche n’a aucun run accepté.',
  noMeasure: 'Aucune de ces mesures ne s’applique à cette tâche.',
  notices: 'À examiner avant de publier',
  definitions: 'Les mesures',
  workbook: 'Télécharger le classeur',
  status: {
    private: 'Rien n’est encore publié : seuls les organisateurs voient ces chiffres.',
    live: 'Seuls les organisateurs voient les chiffres en direct. Les autres voient la publication {{number}}, du',
    published: 'Ces chiffres sont ceux de la publication {{number}}, du',
  },
  unpublished: {
    title: 'Les résultats ne sont pas encore publiés',
    description: 'Les classements paraîtront ici quand les organisateurs les publieront, après le jugement.',
  },
  breakdown: {
    label: 'Mesures affichées',
    main: 'Classement',
    types: 'Par type',
    others: 'Autres mesures',
  },
  credit: {
    label: 'Verdicts crédités',
    strict: 'Strict',
    official: 'Officiel',
    lenient: 'Tolérant',
  },
  source: {
    label: 'Chiffres affichés',
    live: 'En direct',
    published: 'Tels que publiés',
  },
  notes: {
    answers: 'Une réponse courte est créditée si son verdict est {{labels}}.',
    passages: 'Un passage est crédité si son verdict est « correct ».',
    range:
      'Une fourchette signale des réponses encore sans verdict. Sa borne basse les compte comme fausses et décide du rang ; sa borne haute est le mieux qu’elles puissent donner.',
    provisional:
      '* Provisoire : un verdict à venir peut changer l’existence d’une réponse à une question, ou les éléments d’une liste, et donc déplacer ce score, même hors de sa fourchette.',
    notAvailable: 's. o. : ce run n’a rien fourni à mesurer ici.',
    alwaysYes: '« Toujours oui » est le score d’un run qui répondrait oui à chaque fois, en le justifiant toujours.',
  },
  action: {
    live: 'Voir les résultats en direct',
    published: 'Voir les résultats',
    waiting: 'Les résultats ne sont pas encore publiés.',
  },
  publish: {
    title: 'Publier les résultats',
    help: 'Tous les membres de la campagne verront les classements dans leur état actuel, et chaque équipe ses propres scores par question. Une publication est définitive ; une correction donne lieu à la suivante.',
    tasks: 'Tâches à publier',
    notClosed: '{{title}} (à fermer d’abord)',
    chooseOne: 'Choisissez au moins une tâche.',
    noneClosed:
      'Seule une tâche fermée peut être publiée, pour qu’aucune équipe ne règle ses runs sur les scores. Attendez une date limite, ou fermez une tâche depuis sa page.',
    confirm: 'Publier',
    anyway: 'Publier avec des fourchettes',
    done: 'La publication {{number}} est parue.',
  },
  detail: {
    back: 'Retour aux classements',
    title: '« {{name}} », question par question',
    where: 'Équipe {{team}} · {{title}}',
    id: 'Id',
    type: 'Type',
    question: 'Question',
    mean_one: '{{measure}}, sur {{count, number}} question',
    mean_other: '{{measure}}, moyenne de {{count, number}} questions',
  },
};
