import type { Translation } from '../../i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  fields: {
    name: 'Nom',
    login: 'Identifiant',
    loginHint: 'Ce que vous saisirez pour vous connecter, par exemple votre adresse électronique.',
    password: 'Mot de passe',
    passwordHint: '{{min}} caractères au moins.',
    passwordTooShort: 'Ce mot de passe est trop court.',
    passwordTooLong: 'Un mot de passe compte au plus {{max}} caractères.',
    reveal: 'Afficher ou masquer la saisie',
    required: 'Remplissez ce champ.',
  },
  signIn: {
    title: 'Connexion',
    submit: 'Se connecter',
    noAccount: 'Pas encore de compte ? Demandez un lien d’invitation à l’organisateur de votre campagne.',
  },
  link: {
    title: 'Ce lien ne fonctionne pas',
    used: 'Il a déjà servi, ou il a expiré. Demandez-en un nouveau à la personne qui vous l’a donné.',
    incomplete: 'Il en manque la fin. Copiez le lien entier, avec ce qui suit le signe #.',
    signIn: 'Se connecter avec un mot de passe',
  },
  welcome: {
    title: 'Connexion en cours',
    switchTitle: 'Changer de compte ?',
    switchHelp:
      'Vous utilisez le compte {{name}}, et ce lien remplacerait cette connexion. Pour utiliser les deux comptes à la fois, ouvrez-le dans une fenêtre privée ou un autre navigateur.',
    switch: 'Se connecter avec ce lien',
    stay: 'Garder mon compte actuel',
  },
  setup: {
    title: 'Configurer Palmares',
    description: 'Créez le compte de l’administrateur. Il pourra créer des campagnes et inviter les autres personnes.',
    submit: 'Créer l’administrateur',
  },
  join: {
    title: 'Rejoindre {{title}}',
    as: {
      organizer: 'Cette invitation s’adresse à {{name}}, pour le rôle d’organisateur.',
      participant: 'Cette invitation s’adresse à {{name}}, pour participer dans l’équipe {{team}}.',
      judge: 'Cette invitation s’adresse à {{name}}, pour le rôle de juge.',
      adjudicator: 'Cette invitation s’adresse à {{name}}, pour le rôle d’arbitre.',
    },
    submit: 'Créer mon compte et rejoindre',
    haveAccount: 'J’ai déjà un compte',
    signedIn: 'Vous utilisez le compte {{name}} ({{login}}).',
    accept: 'Rejoindre avec ce compte',
    otherAccount: 'Créer un autre compte',
  },
  account: { title: 'Mon compte', home: 'Accueil', description: '{{name}}, avec l’identifiant {{login}}.' },
  password: {
    firstHelp: 'Vous n’avez pas encore de mot de passe. Choisissez-en un pour pouvoir vous reconnecter.',
    changeHelp: 'En changer vous déconnecte de vos autres navigateurs.',
    current: 'Mot de passe actuel',
    new: 'Nouveau mot de passe',
    submit: 'Enregistrer le mot de passe',
    saved: 'Votre mot de passe est enregistré.',
  },
  tokens: {
    title: 'Jetons d’API',
    help: 'Un jeton permet à la commande palmares, ou à un script, d’agir en votre nom. Gardez-le aussi secret qu’un mot de passe.',
    name: 'Nom du jeton',
    nameHint: 'L’endroit où il servira, par exemple « portable ».',
    create: 'Créer un jeton',
    created: 'Votre nouveau jeton',
    shownOnce: 'Copiez-le maintenant : il ne sera plus affiché.',
    none: 'Vous n’avez aucun jeton d’API',
    createdAt: 'Création',
    actions: 'Actions',
    revoke: 'Révoquer',
    revokeNamed: 'Révoquer « {{name}} »',
    revokeHelp: 'Tout ce qui utilise ce jeton cessera aussitôt de fonctionner. Cette action est définitive.',
  },
};
