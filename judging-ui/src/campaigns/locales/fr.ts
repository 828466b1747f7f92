import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  list: {
    none: 'Vous ne faites encore partie d’aucune campagne',
    howToJoin: 'Demandez un lien d’invitation à l’organisateur d’une campagne.',
    howToCreate: 'Créez-en une à partir du modèle EQueR, d’une tâche vierge ou d’un dossier zippé.',
    create: 'Nouvelle campagne',
  },
  tabs: {
    ofCampaign: 'Pages de la campagne',
    ofTask: 'Pages de la tâche',
    overview: 'Vue d’ensemble',
    judging: 'Jugement',
    notOffered: 'Cette page n’est pas ouverte à votre rôle ici',
  },
  team: 'Équipe {{team}}',
  quoted: '« {{text}} »',
  rehearsal: 'Répétition',
  phases: {
    draft: 'Brouillon',
    scheduled: 'Pas encore ouverte',
    corpus: 'Corpus diffusé',
    open: 'Dépôts ouverts',
    closed: 'Dépôts fermés',
  },
  labels: {
    correct: 'correct',
    incorrect: 'incorrect',
    inexact: 'inexact',
    unsupported: 'non justifié',
  },
  types: {
    factual: 'Factuelle',
    list: 'Liste',
    definition: 'Définition',
    yesno: 'Oui/non',
  },
  noTask: {
    title: 'Aucune tâche n’est encore annoncée',
    description: 'Les tâches apparaissent ici dès que les organisateurs en fixent les dates.',
  },
  toTask: 'Règles et détails',
  nothingToDo: 'Rien à faire pour le moment.',
  draft:
    'Cette tâche est un brouillon : ni les juges ni les équipes ne la voient. Ouvrez-la pour recevoir des runs, ou fermez-la pour que les juges commencent sans que les questions soient diffusées.',
  dates: {
    title: 'Dates',
    corpus: 'Diffusion du corpus',
    questions: 'Diffusion des questions',
    deadline: 'Date limite des dépôts',
    unset: 'Pas encore de date',
    unreleased: 'Pas de diffusion aux équipes',
    noDeadline: 'Aucune n’est fixée',
  },
  guidelines: 'Consignes',
  downloads: {
    checksum: '{{size}}, SHA-256 :',
    measuring: 'Calcul de l’empreinte du corpus…',
    getCorpus: 'Télécharger le corpus',
    title: 'Téléchargements',
    corpus: 'Corpus (JSON Lines)',
    questions: 'Questions (JSON Lines)',
    questionsTsv: 'Questions (TSV)',
    embargo: {
      corpus: 'Le corpus n’est pas encore diffusé aux équipes.',
      questions: 'Les questions ne sont pas encore diffusées aux équipes.',
    },
  },
  rules: {
    title: 'Règles',
    runs_one: 'Chaque équipe peut déposer {{count}} run, et le remplacer ou le retirer jusqu’à la date limite.',
    runs_other: 'Chaque équipe peut déposer {{count}} runs, et les remplacer ou les retirer jusqu’à la date limite.',
    judges_one: 'Chaque réponse va à {{count}} juge, qui n’en connaît ni l’équipe, ni le run, ni le rang.',
    judges_other:
      'Chaque réponse va à {{count}} juges, qui n’en connaissent ni l’équipe, ni le run, ni le rang, et jugent séparément.',
    second:
      'Le modèle {{model}} tient lieu de second juge là où il juge comme le premier, sauf sur un dixième des éléments tiré au hasard. Les juges ne voient jamais ses jugements.',
    sample:
      'Les juges prennent les questions dans un ordre aléatoire. S’ils s’arrêtent avant la fin, les scores sont estimés.',
    sampleModel: 'Les jugements du modèle {{model}} resserrent ces estimations.',
    secondLook: 'Un arbitre réexamine les verdicts que le modèle {{model}} contredit.',
    specialistAdjudicates: 'Un spécialiste du domaine tranche les renvois et les désaccords des juges.',
    specialists_one: 'Les juges comptent {{count}} spécialiste du domaine.',
    specialists_other: 'Les juges comptent {{count}} spécialistes du domaine.',
    resolve: {
      adjudicate: 'En cas de désaccord entre les juges, un arbitre tranche.',
      majority: 'En cas de désaccord, la majorité l’emporte, et un arbitre tranche les égalités.',
      any: 'En cas de désaccord, le jugement le plus favorable l’emporte, sauf décision d’un arbitre.',
      all: 'En cas de désaccord, le jugement le moins favorable l’emporte, sauf décision d’un arbitre.',
    },
    loose:
      'Une réponse qui ne diffère d’une réponse jugée que par la casse, la ponctuation ou les articles en reçoit le verdict.',
    measure: 'Les runs sont classés selon la mesure {{name}}.',
    credit: 'Les scores officiels créditent les réponses dont le verdict est {{labels}}.',
  },
  open: {
    button: 'Ouvrir la tâche',
    reopen: 'Rouvrir les dépôts',
    title: 'Ouvrir « {{title}} » maintenant ?',
    confirm: 'Ouvrir maintenant',
    noQuestion:
      'Cette tâche n’a aucune question : les équipes n’auraient rien à traiter. Ajoutez d’abord les questions.',
    releases: {
      both: 'Le corpus et les questions seront aussitôt diffusés à toutes les équipes. Une diffusion est irréversible.',
      questions: 'Les questions seront aussitôt diffusées à toutes les équipes. Une diffusion est irréversible.',
      nothing: 'Les équipes ont déjà les questions : rien de nouveau n’est diffusé.',
    },
    uploads: 'Les équipes pourront déposer des runs jusqu’à la date limite, ou jusqu’à ce que vous fermiez la tâche.',
    again:
      'Les équipes pourront déposer et remplacer des runs, même si des résultats sont publiés. Une date limite déjà passée ne s’applique plus.',
  },
  close: {
    button: 'Fermer la tâche',
    title: 'Fermer « {{title}} » maintenant ?',
    confirm: 'Fermer maintenant',
    extensions_one: 'La fermeture met aussi fin à cette prolongation',
    extensions_other: 'La fermeture met aussi fin à ces prolongations',
    draft:
      'Ni les juges ni les équipes ne voient ce brouillon. Une fois la tâche fermée, ils la voient, et les juges peuvent commencer.',
    uploads: 'Les équipes ne pourront plus déposer, remplacer ni retirer de run.',
    next: 'Le jugement se poursuit, et les résultats pourront ensuite être publiés.',
    embargo: 'Les questions ne sont pas diffusées aux équipes.',
  },
  judge: {
    plain: 'Juger',
    none: 'Plus rien à juger',
    left_one: 'Juger : {{count, number}} élément restant',
    left_other: 'Juger : {{count, number}} éléments restants',
  },
  adjudicate: {
    plain: 'Arbitrer',
    specialistNeeded:
      'Dans cette tâche, seul un spécialiste peut arbitrer ou trancher les recours. Un organisateur peut vous désigner comme tel.',
    none: 'Aucun désaccord à arbitrer',
    left_one: 'Arbitrer : {{count, number}} désaccord',
    left_other: 'Arbitrer : {{count, number}} désaccords',
  },
};
