import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Déposer depuis un script',
  download: 'Script de départ (Python)',
  intro:
    'Le script de départ récupère les questions, appelle votre fonction, vérifie le run, le dépose et affiche le reçu. Il demande Python 3.9 ou plus, et aucun paquet.',
  introOwnFormat:
    'Le script de départ vérifie votre fichier, le dépose et affiche le reçu. Il demande Python 3.9 ou plus, et aucun paquet.',
  write: 'Téléchargez-le, et écrivez votre système dans sa fonction answer().',
  token: 'Créez un jeton d’API, et gardez-le secret :',
  tokenLink: 'Mon compte',
  check: 'Essayer, sans rien déposer',
  submit: 'Déposer un run',
  yourToken: 'VOTRE-JETON',
  showScript: 'Lire le script',
  masked: {
    title: 'Avec un modèle à masque : BERT, RoBERTa ou T5',
    intro:
      'Cette variante est prête à l’emploi. Elle remplit chaque blanc avec les noms les plus probables, de quatre tokens au plus.',
    download: 'Script pour modèles à masque (Python)',
    run: 'Déposer le run d’un modèle à masque',
  },
  showCurl: 'La même chose avec curl',
  curlIntro: 'Définissez PALMARES_TOKEN comme ci-dessus, puis lancez ces étapes dans un même terminal.',
  copyNamed: 'Copier : {{name}}',
};
