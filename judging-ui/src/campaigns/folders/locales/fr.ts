import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  create: {
    help: 'Une campagne téléchargée, un paquet, ou un campaign.yaml avec ses fichiers. Aucune campagne existante n’est modifiée.',
    chosen: 'Fichier : {{name}}',
    noFile: 'Choisissez d’abord le zip.',
    dates: 'Garder ses dates',
    datesHelp:
      'Des dates passées diffusent aussitôt le corpus et les questions. Sans dates, les tâches sont des brouillons.',
    runs: 'Reprendre ses équipes, ses runs et ses jugements',
    runsHelp: 'Pour une campagne qui s’est tenue ailleurs. Ne cochez pas pour lancer une nouvelle édition.',
    done: 'La campagne « {{id}} » est créée',
  },
  update: {
    title: 'Mettre cette campagne à jour depuis un dossier',
    help: 'Choisissez le dossier zippé de cette campagne. Vous voyez ce qui changerait avant tout changement. Les modifications faites ici entre-temps sont gardées.',
    preview: 'Ce que {{name}} changerait',
    nothing: 'Le dossier n’apporte rien de nouveau.',
    apply: 'Appliquer le dossier',
    cancel: 'Annuler',
    open_one: '{{count}} conflit attend votre choix.',
    open_other: '{{count}} conflits attendent votre choix.',
    stale: 'La campagne a été modifiée entre-temps. Rien n’a été appliqué : revoyez les différences.',
    applied: 'Le dossier est appliqué',
    unchanged: 'Rien n’a changé.',
  },
  differences: {
    conflict: 'Conflits',
    conflictHelp:
      'Le serveur et le dossier ont tous deux modifié ces valeurs, ou le dossier est peut-être une copie plus ancienne. Choisissez ce qu’il faut garder.',
    server: 'Modifications faites sur le serveur',
    serverHelp: 'Le dossier n’y a pas touché : elles restent, sauf choix contraire.',
    folder: 'Modifications faites dans le dossier',
    folderHelp: 'Elles sont appliquées, sauf choix contraire.',
    sides: { server: 'Sur le serveur', folder: 'Dans le dossier' },
    all: { server: 'Tout garder du serveur', folder: 'Tout prendre du dossier' },
  },
};
