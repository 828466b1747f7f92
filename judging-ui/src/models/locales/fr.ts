import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  page: {
    link: 'Modèles et échantillonnage : pour gagner du temps de jugement',
    back: '← Jugement',
    help: 'Les jugements d’un modèle sont conservés à part. Les juges ne les voient jamais, et ils ne modifient aucun score, sauf si vous en décidez ainsi sur cette page.',
  },
  list: {
    title: 'Jugements de modèles',
    none: 'Aucun modèle n’a jugé d’élément de cette tâche.',
    import:
      'Importez des jugements qu’un modèle a faits ailleurs, sous forme de table de jugements ({{columns}}). Écrivez « model » sous role, et le nom du modèle sous judge.',
    replaces: 'Là où un modèle du même nom a déjà jugé un élément, le jugement du fichier prend sa place.',
    imported_one: '{{count, number}} jugement est nouveau ou modifié ({{models}}).',
    imported_other: '{{count, number}} jugements sont nouveaux ou modifiés ({{models}}).',
    model: 'Modèle',
    prompt: 'Version du prompt',
    labels: 'Jugements',
    updated: 'Dernière modification',
    actions: 'Actions',
    inUse: 'Utilisé',
    download: 'Télécharger',
    downloadOf: 'Télécharger les jugements de {{name}}',
    remove: 'Supprimer',
    removeOf: 'Supprimer les jugements de {{name}}',
    removal_one: 'Son jugement sera supprimé définitivement. Ceux des personnes et les scores ne changent pas.',
    removal_other:
      'Ses {{count, number}} jugements seront supprimés définitivement. Ceux des personnes et les scores ne changent pas.',
    settledOnly:
      'Vous jugez ou arbitrez aussi dans cette tâche. Jusqu’à la fin du jugement, vos téléchargements omettent les jugements de modèles sur les éléments que vous pourriez encore trancher.',
  },
  report: {
    title: 'Bilan des modèles',
    nothing: 'Il apparaît dès que des personnes ont réglé des éléments qu’un modèle a jugés.',
  },
  agreement: {
    title: 'Accord avec les verdicts',
    help: 'Le kappa vaut 1 pour un accord total, et 0 pour ce que donnerait le hasard. Comparez un modèle à l’accord des juges entre eux : leur accord avec les verdicts est plus élevé, puisqu’ils les ont rendus.',
    inUse: 'Les règles utilisent {{models}}. Là où un verdict repose sur son jugement, ces chiffres sont flatteurs.',
    who: 'Qui',
    judges: 'Les juges, entre eux',
    scale: 'Échelle',
    items: 'Éléments',
    same: 'Même jugement',
    kappa: 'Kappa',
    ofJudges: 'Un juge, sur les mêmes éléments',
  },
  matrix: {
    title: 'Où ils diffèrent',
    help: 'Choisissez un nombre pour lire ses éléments, avec les motifs du modèle. Seuls les éléments réglés sont comptés ou montrés.',
    corner: 'Verdict ↓ {{model}} →',
    cell: 'Verdict : {{verdict}} · {{model}} : {{label}}',
    total_one: '{{count, number}} élément',
    total_other: '{{count, number}} éléments',
    withheld_one: 'Un élément de cette page est masqué, car son réexamen peut vous être proposé.',
    withheld_other: '{{count, number}} éléments de cette page sont masqués, car leur réexamen peut vous être proposé.',
    reason: 'Motif du modèle',
    noReason: 'Le modèle n’a pas donné de motif.',
  },
  scores: {
    title: 'Scores selon les personnes et selon un modèle',
    help: 'Sur les questions que les deux ont jugées. Une fourchette signale des jugements manquants ; les écarts et le tau reposent sur sa borne basse. Le tau vaut 1 pour un même ordre des runs, et 0 pour des ordres sans rapport.',
    measure: 'Mesure',
    people: 'Personnes',
    showRuns: 'Le score de chaque run : il révèle le classement, terminez d’abord le jugement de l’échantillon',
    summary_one: '{{model}} : écart moyen de {{error}}, tau de Kendall {{tau}}, sur {{count, number}} question.',
    summary_other: '{{model}} : écart moyen de {{error}}, tau de Kendall {{tau}}, sur {{count, number}} questions.',
  },
  leans: {
    title: 'Un modèle prend-il parti ?',
    help: 'Le gain d’un run est son score selon le modèle, moins son score selon les personnes. Les gains sont comparés entre runs sur une même question, chacun avec son intervalle à 95 %.',
    length: {
      favoured: 'Il favorise les réponses longues : {{mean}} par rapport aux plus courtes (de {{low}} à {{high}}).',
      penalised:
        'Il est plus sévère avec les réponses longues : {{mean}} par rapport aux plus courtes (de {{low}} à {{high}}).',
      unclear:
        'Pas d’effet net de la longueur : les réponses longues obtiennent {{mean}} par rapport aux plus courtes (de {{low}} à {{high}}).',
      unknown: 'Longueur : il faut 30 questions jugées, aux réponses de longueurs différentes, pour en décider.',
    },
    team: {
      favoured: 'Il favorise {{team}} : {{mean}} par rapport aux autres équipes (de {{low}} à {{high}}).',
      penalised: 'Il est plus sévère avec {{team}} : {{mean}} par rapport aux autres équipes (de {{low}} à {{high}}).',
      unclear: 'Aucune équipe ne gagne ni ne perd plus que le hasard ne l’expliquerait.',
      unknown: 'Équipes : il faut deux équipes et 30 questions jugées pour en décider.',
    },
    everyTeam: 'Toutes les équipes',
    name: 'Équipe',
    gain: 'Gain par rapport aux autres',
    interval: 'Intervalle à 95 %',
    range: 'de {{low}} à {{high}}',
    questions: 'Questions',
  },
};
