import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  page: {
    link: 'Modèles et échantillonnage : pour gagner du temps de jugement',
    back: '← Jugement',
    help: 'Les jugements d’un modèle sont conservés à part. Les juges ne les voient jamais, et ils ne modifient aucun score, sauf si vous en décidez ainsi sur cette page.',
  },
};
