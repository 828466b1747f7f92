import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Où en sont les tâches',
  clear: 'Rien ne bloque cette tâche.',
  blocking: 'Bloquant',
  judging: 'Jugement : {{settled, number}} sur {{items, number}} éléments tranchés, {{disputed, number}} en désaccord',
  next: {
    schedule: 'À suivre : lui donner des dates, ou l’ouvrir à la main',
    corpus: 'À suivre : diffusion du corpus',
    questions: 'À suivre : diffusion des questions',
    deadline: 'À suivre : clôture des dépôts',
    judging: 'À suivre : terminer le jugement',
    publication: 'À suivre : publier les résultats',
    appeals: 'À suivre : fin des recours',
    final: 'À suivre : publier les résultats définitifs',
    nothing: 'Plus rien n’est prévu',
  },
  submissions: {
    title: 'Qui a déposé quoi',
    team: 'Équipe',
    noTeam: 'Aucune équipe n’est encore inscrite.',
    unofficial: '{{name}} (non officiel)',
    disqualified: '{{name}} (disqualifié)',
    noRun: 'Aucun run',
  },
  timeline: {
    title: 'Chronologie',
    none: 'Aucune tâche n’a encore de dates.',
    past: 'Passé',
    corpus: '{{title}} : diffusion du corpus',
    questions: '{{title}} : diffusion des questions',
    deadline: '{{title}} : date limite des dépôts',
    extension: '{{title}} : fin de la prolongation pour {{team}}',
  },
  audit: {
    tab: 'Journal',
    when: 'Date',
    person: 'Personne',
    kind: 'Nature',
    task: 'Tâche',
    what: 'Détail',
    any: {
      kind: 'Toutes les natures',
      task: 'Toutes les tâches',
      person: 'Tout le monde',
    },
    kinds: {
      change: 'Modification',
      download: 'Téléchargement',
      publication: 'Publication',
    },
    count_one: '{{count, number}} entrée',
    count_other: '{{count, number}} entrées',
    none: 'Aucune entrée ne correspond',
  },
};
