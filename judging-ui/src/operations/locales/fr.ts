import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Travaux',
  help: 'Les travaux longs du serveur, sur les 30 derniers jours. Un travail qu’il n’a pas pu terminer peut être relancé pendant un jour.',
  all: 'Tous',
  none: 'Aucun travail.',
  job: 'Travail',
  state: 'État',
  owner: 'Lancé par',
  created: 'Création',
  attempts: 'Tentatives',
  retry: 'Relancer',
  states: { queued: 'En attente', running: 'En cours', failed: 'Échoué', done: 'Terminé' },
  names: {
    'check-run': 'Vérifier un run',
    'compute-diagnostics': 'Calculer les diagnostics d’une tâche',
    'compute-statistics': 'Calculer les intervalles et les tests',
    'make-export': 'Préparer un export',
    'import-campaign': 'Importer une campagne',
    'import-corpus': 'Importer un corpus',
    'provide-documents': 'Classer les documents fournis',
    'draft-nuggets': 'Faire proposer des pépites par un modèle',
    'run-baseline': 'Lancer la référence',
    'run-system': 'Lancer un système sur un modèle',
    'send-mail': 'Envoyer un e-mail',
    'verify-scores': 'Vérifier les scores enregistrés',
  },
};
