import type { Translation } from '../../i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  skip: 'Aller au contenu',
  scheme: { light: 'Passer au thème clair', dark: 'Passer au thème sombre' },
  accountMenu: 'Menu du compte : {{name}}',
  account: 'Mon compte',
  signOut: 'Se déconnecter',
  noPassword: {
    reminder: 'Votre lien de connexion ne sert qu’une fois. Pour revenir plus tard, il vous faut un mot de passe.',
    choose: 'Choisir un mot de passe',
    signOutTitle: 'Se déconnecter sans mot de passe ?',
    signOut:
      'Sans mot de passe, il vous faudra un nouveau lien pour revenir. Vous pouvez en choisir un dans « Mon compte ».',
  },
  crash: {
    title: 'Cette page a rencontré une erreur',
    description:
      'Ce que vous aviez enregistré est conservé. Rechargez la page ; si l’erreur revient, prévenez l’administrateur.',
    reload: 'Recharger la page',
  },
  accounts: 'Tous les comptes',
  jobs: 'Travaux',
  apiDocs: 'Documentation de l’API',
};
