import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Recours',
  none: 'Aucun recours',
  action_one: 'Trancher {{count, number}} recours',
  action_other: 'Trancher {{count, number}} recours',
  open_one: '{{count, number}} en attente de réponse',
  open_other: '{{count, number}} en attente de réponse',
  reasons: 'Arguments de l’équipe',
  reply: 'Réponse de l’arbitre',
  outcome: {
    open: 'En attente de réponse',
    upheld: 'Verdict maintenu',
    changed: 'Verdict modifié',
  },
  contest: {
    button: 'Contester',
    of: 'Contester : {{id}}, rang {{rank}}, {{unit}}',
    title: 'Contester ce verdict',
    reasons: 'Vos arguments',
    help: 'Ne nommez ni votre équipe, ni votre système, ni votre run : l’arbitre tranche sans savoir qui le saisit. Sa décision vaut pour tous les runs qui partagent ce verdict.',
    send: 'Envoyer le recours',
    done: 'Votre recours est déposé. La réponse paraîtra dans l’onglet Recours de la tâche.',
    filed: 'Recours déposé',
    decided: 'Recours tranché',
  },
  filed: {
    all: 'Tous les recours',
    ours: 'Les recours de votre équipe',
    help: 'Après des résultats préliminaires, et jusqu’à la fin de la période de recours, une équipe peut ouvrir son run depuis le classement et contester un verdict.',
    toResults: 'Aller aux résultats',
    where: '{{team}} · {{run}}, rang {{rank}} · publication {{publication}}',
    effect: 'Prend effet à la publication qui suit la décision.',
  },
  cases: {
    title: 'Verdicts contestés',
    help: 'Les verdicts que les équipes contestent paraîtront ici, sans le nom des équipes.',
  },
  case: {
    back: 'Retour aux recours',
    decision: 'Décision',
    key: 'Réponses connues',
    labels: 'Jugements',
    noLabel: 'Aucun jugement.',
    verdict: 'Verdict actuel :',
  },
  ruling: {
    outcome: 'Votre décision',
    help: 'Elle vaut pour tous les runs qui partagent ce verdict, à partir de la prochaine publication.',
    uphold: 'Maintenir le verdict',
    setAside:
      'Cette pépite ou ce critère a été modifié ou retiré après la publication : le verdict ne compte plus. Dites-le dans votre réponse.',
    close: 'Clore le recours, sans rien changer',
    change: 'Le remplacer par « {{label}} »',
    reply: 'Votre réponse motivée',
    replyHelp:
      'Toutes les équipes qui ont fait ce recours la lisent, ainsi que les organisateurs. Ne citez ni les réponses connues ni une autre réponse.',
    send: 'Envoyer la décision',
    done: 'La décision est enregistrée.',
  },
};
