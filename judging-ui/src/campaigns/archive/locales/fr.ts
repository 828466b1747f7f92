import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Archiver ou supprimer',
  help: 'Une campagne archivée se consulte et se télécharge, mais ne se modifie plus, et passe à la fin de la liste de chacun. Ses résultats publics le restent. Vous pouvez la restaurer à tout moment. Seule une campagne archivée peut être supprimée.',
  archive: 'Archiver la campagne',
  archiveTitle: 'Archiver « {{title}} » ?',
  archiveHelp:
    'Personne ne pourra plus s’inscrire, déposer, juger, faire un recours ni publier tant que vous ne l’aurez pas restaurée. Rien n’est supprimé.',
  restore: 'Restaurer la campagne',
  banner: 'Cette campagne est archivée : elle se consulte, mais ne se modifie plus.',
  list: 'Campagnes archivées ({{number}})',
  delete: {
    button: 'Supprimer la campagne',
    title: 'Supprimer définitivement « {{title}} » ?',
    confirm: 'Supprimer définitivement',
    what: 'Tout ce qui suit sera supprimé, ainsi que les corpus, les fichiers déposés et le journal. Les comptes restent.',
    counts: {
      tasks: 'Tâches',
      questions: 'Questions',
      teams: 'Équipes',
      members: 'Membres',
      runs: 'Runs déposés',
      labels: 'Jugements et votes',
      publications: 'Publications',
    },
    final: 'C’est irréversible, et les liens vers ses résultats cesseront de fonctionner.',
    keep: 'Télécharger d’abord une sauvegarde de tout le serveur',
    administrator:
      'Elle contient des jugements ou des résultats publiés : seul un administrateur du serveur peut la supprimer.',
    type: 'Pour confirmer, saisissez son identifiant : {{id}}',
    done: 'La campagne est supprimée.',
  },
};
