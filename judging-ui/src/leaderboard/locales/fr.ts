import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Classement',
  open: 'Voir le classement',
  title: 'Classement en direct',
  table: 'Classement en direct de {{title}}',
  rank: 'Rang',
  team: 'Équipe',
  run: 'Run',
  runs: 'Runs',
  bar: 'Score et intervalle',
  received: 'Dépôt',
  baseline: 'Référence',
  yours: 'Votre équipe',
  lowerIsBetter: 'plus bas, meilleur',
  shows: {
    best: 'Le meilleur run de chaque équipe.',
    latest: 'Le dernier run de chaque équipe.',
    chosen: 'Le meilleur run officiel de chaque équipe.',
  },
  questions_one: 'Calculé sur {{count, number}} question.',
  questions_other: 'Calculé sur {{count, number}} questions.',
  private:
    'D’autres questions sont privées : elles ne comptent que dans les résultats publiés, dont l’ordre peut différer.',
  graded:
    'Le modèle {{grader}} note ce classement, et les runs lui sont envoyés. Personne n’a vérifié ses jugements : ce ne sont pas les scores officiels. Une fourchette a des éléments qu’il n’a pas jugés.',
  gradedBriefly: 'Noté par le modèle {{grader}} : ce n’est pas un score officiel.',
  empty: 'Aucun run n’est encore classé',
  closed: {
    title: 'Ce classement n’est pas encore ouvert',
    with_task: 'Il ouvre à la diffusion des questions.',
    after_results: 'Il ouvre à la publication des résultats définitifs. D’ici là, les scores sont cachés.',
    preview: 'Pour l’instant, seuls les organisateurs voient ce classement.',
  },
  address: 'Adresse publique',
  history: {
    title: 'Au fil du temps',
    chart: '{{measure}} des équipes de tête au fil du temps',
  },
  own: {
    title: 'Les runs de mon équipe',
    none: 'Votre équipe n’a pas encore de run dans ce classement.',
    official: 'Officiel',
    choose: 'Rendre « {{name}} » officiel',
    automatic_one:
      'Votre dernier run est votre run officiel, et compte dans les résultats publiés, sauf si vous en cochez un autre.',
    automatic_other:
      'Vos {{count}} derniers runs sont vos runs officiels, et comptent dans les résultats publiés, sauf si vous en cochez d’autres.',
    chosen_one: 'Vous avez choisi votre run officiel : les nouveaux dépôts ne le remplacent pas.',
    chosen_other: 'Vous avez choisi vos runs officiels, {{count}} au plus : les nouveaux dépôts ne les remplacent pas.',
    frozen: 'La date limite est passée : les runs officiels ne peuvent plus changer.',
    save: 'Enregistrer les runs officiels',
    saved: 'Les runs officiels sont enregistrés',
    backToLatest: 'Reprendre les derniers runs',
    waiting: 'Pas encore noté',
  },
  left: 'Dépôts restants : {{today}} aujourd’hui, {{inTotal}} en tout',
  noneToday: 'Votre équipe a utilisé ses dépôts du jour. Vous pourrez déposer de nouveau à partir du',
  noneAtAll: 'Votre équipe a utilisé tous ses dépôts pour cette tâche.',
  score: 'Au classement',
  settings: {
    intro:
      'Un classement en direct donne à chaque équipe son score dès qu’elle dépose un run. Les équipes n’y voient que des totaux, jamais un verdict.',
    opens: 'Classement en direct',
    none: 'Aucun',
    noneHelp: 'Les scores restent cachés jusqu’à la publication des résultats.',
    with_task: 'Pendant que la tâche est ouverte',
    with_taskHelp:
      'Pour une phase de développement. Les questions dont la colonne « split » vaut « private » restent hors du classement.',
    needsGrader:
      'Des personnes jugent cette tâche : un modèle doit donc noter son classement. Les scores officiels restent les leurs.',
    grader: 'Noté par',
    graderHelp: 'Après avoir enregistré, lancez le modèle ci-dessous.',
    byKey: 'Le corrigé seul',
    byModel: 'Le modèle {{model}}',
    needsKey:
      'Impossible tant que des personnes jugent cette tâche : laissez d’abord le corrigé donner tous les verdicts, sous Règles.',
    after_results: 'Après les résultats définitifs',
    after_resultsHelp:
      'La tâche est un test caché. Une fois ses résultats définitifs, les équipes peuvent de nouveau déposer, pour un classement.',
    audience: 'Qui le voit',
    participants: 'Les participants',
    public: 'Tout le monde, sans connexion',
    show: 'Le run qui représente une équipe',
    best: 'Son meilleur',
    latest: 'Son dernier',
    chosen: 'Le meilleur de ceux qu’elle a choisis',
    perDay: 'Dépôts par jour, pour une équipe',
    perDayHelp: 'Un jour commence à minuit, {{zone}}.',
    total: 'Dépôts en tout, pour une équipe',
    totalHelp: 'Un fichier refusé ne coûte rien.',
  },
};
