import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  rules: {
    title: 'Un modèle comme second juge',
    help: 'Une personne juge chaque élément. Si le modèle a jugé de même, c’est le verdict. Une seconde personne reçoit les autres éléments, et un dixième tiré au hasard pour l’audit. Si vous y renoncez, les verdicts qui reposent sur le modèle retournent aux juges.',
    noModel: 'Quand un modèle aura jugé les éléments, il pourra tenir lieu de second juge.',
    save: 'Enregistrer',
  },
  audit: {
    title: 'Second juge : {{model}}',
    verdicts: 'Verdicts d’une personne et du modèle',
    noVerdict:
      'Aucun pour l’instant. Les éléments que le modèle n’a pas jugés vont à deux personnes : si ses jugements manquent, ajoutez-les sur la page Modèles.',
    rate: 'Une seconde personne aurait été en désaccord',
    interval: 'dans {{rate}} des cas (intervalle à 95 % : de {{low}} à {{high}})',
    basis_one:
      'Ce fut le cas {{differing, number}} fois, sur {{count, number}} élément audité où le premier juge et le modèle s’accordaient.',
    basis_other:
      'Ce fut le cas {{differing, number}} fois, sur {{count, number}} éléments audités où le premier juge et le modèle s’accordaient.',
    none: 'On ne le sait pas encore : aucun élément audité n’a son second jugement.',
    estimate:
      'Les jugements et le temps encore nécessaires sont estimés d’après la fréquence à laquelle le modèle a été d’accord jusqu’ici.',
    noRandomSample:
      'Un modèle est second juge : les éléments jugés par deux personnes ne sont donc pas un échantillon aléatoire, car beaucoup sont ceux où il était en désaccord. Ces chiffres sont sans doute plus bas que sur l’ensemble des éléments. L’audit ci-dessus est un échantillon aléatoire.',
  },
  look: {
    tab: 'Réexamen',
    help: 'Un modèle contredit certains de ces verdicts, et approuve les autres. Confirmez ou infirmez chacun. Vous verrez ensuite ce qu’en dit le modèle.',
    more: 'En voici {{shown, number}} sur {{total, number}}. Rechargez la page pour les suivants.',
    none: 'Le modèle ne contredit aucun verdict',
    done: 'Tous les verdicts ont été réexaminés',
    said: 'Selon {{model}} :',
    same: 'C’est aussi le verdict des juges.',
    other: 'Ce n’est pas le verdict des juges.',
    noReason: 'Il n’a pas donné de motif.',
  },
};
