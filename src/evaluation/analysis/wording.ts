import type { Explained } from '../statistics/agreement-wording.js';

export const DIAGNOSTICS = {
  difficulty: {
    title: { en: 'Difficulty', fr: 'Difficulté' },
    definition: {
      en: '1 less the mean score of the official runs on the question.',
      fr: '1 moins le score moyen des runs officiels à la question.',
    },
  },
  discrimination: {
    title: { en: 'Discrimination', fr: 'Discrimination' },
    definition: {
      en: 'The correlation, across runs, between the score on the question and the score on the others. Below 0, weak runs do better on it: check its key and its verdicts. It needs three runs whose scores vary.',
      fr: 'La corrélation, entre les runs, du score à la question et du score aux autres. En dessous de 0, les runs faibles y font mieux : vérifiez son corrigé et ses verdicts. Elle exige trois runs dont les scores varient.',
    },
  },
  stability: {
    title: { en: 'Ranking under each judge’s own labels', fr: 'Classement selon les étiquettes de chaque juge' },
    definition: {
      en: 'The runs are scored with the labels of one judge, then of another, on the questions that both labelled whole. Kendall’s tau is 1 when the two rankings are the same.',
      fr: 'Les runs sont notés avec les étiquettes d’un juge, puis d’un autre, sur les questions que tous deux ont jugées en entier. Le tau de Kendall vaut 1 quand les deux classements sont identiques.',
    },
  },
  reusability: {
    title: { en: 'Reusability', fr: 'Réutilisabilité' },
    definition: {
      en: 'Each team is scored as if it had not taken part: what it alone gave is then unjudged, and counts as wrong. The drop is what a new system can expect to lose with these judgments.',
      fr: 'Chaque équipe est notée comme si elle n’avait pas participé : ce qu’elle seule a donné reste alors sans verdict, et compte comme faux. La baisse est ce qu’un nouveau système peut s’attendre à perdre avec ces jugements.',
    },
  },
  estimate: {
    title: { en: 'Automatic estimate', fr: 'Estimation automatique' },
    definition: {
      en: 'A response without a verdict is given the share of credited items among the judged ones that resemble the known answers in the same way. The estimate is checked by leaving each team out in turn. It never replaces a verdict.',
      fr: 'Une réponse sans verdict reçoit la part d’items crédités parmi les items jugés qui ressemblent de la même façon aux réponses connues. L’estimation est vérifiée en écartant chaque équipe tour à tour. Elle ne remplace jamais un verdict.',
    },
  },
} as const satisfies Record<string, Explained>;
