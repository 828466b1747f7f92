import type { Translation } from '../../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  trec: 'Fichiers pour trec_eval',
  funnel: {
    awaiting_one: '{{count, number}} question est écartée en attendant ses verdicts',
    awaiting_other: '{{count, number}} questions sont écartées en attendant leurs verdicts',
    title: 'Où ce run perd',
    document: 'Un document justificatif a été trouvé',
    passage: 'Un passage correct a été donné',
    answer: 'Une réponse correcte a été extraite',
    first: 'Elle a été classée première',
    lost_one: '{{count, number}} question perdue ici',
    lost_other: '{{count, number}} questions perdues ici',
    help: 'Les listes et les questions sans réponse sont exclues.',
    ranked: 'Les documents trouvés sont ceux du classement joint, et ceux que le run cite.',
    cited:
      'Seuls les documents que le run cite comptent comme trouvés. Pour distinguer la recherche du choix des passages, joignez le classement de documents du système dans l’onglet Runs de la tâche.',
  },
  charts: {
    first: 'Rang de la première réponse correcte ({{unit}})',
    never: 'aucune',
    labels: 'Verdicts ({{unit}})',
    unjudged: 'sans verdict',
    ofQuestions: 'Part des questions, hors listes',
    ofResponses: 'Part des réponses',
    undecided: 'attend des verdicts',
  },
};
