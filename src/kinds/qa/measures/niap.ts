import type { SummedMeasure } from './measure.js';

export const niap: SummedMeasure = {
  name: 'niap',
  title: { en: 'NIAP', fr: 'NIAP' },
  definition: {
    en: 'Non-interpolated average precision, on list questions. The j-th distinct credited item, at rank r, earns j/r; the first R of these are added and divided by R, the number of items expected. The score is the mean over all list questions. The formula is that of Palmares: its figures are not comparable with those published for EQueR.',
    fr: 'Précision moyenne non interpolée, sur les questions de type liste. Le j-ième élément crédité distinct, au rang r, rapporte j/r ; on additionne les R premiers et on divise par R, le nombre d’éléments attendus. Le score est la moyenne sur toutes les questions de type liste. La formule est celle de Palmares : ses chiffres ne sont pas comparables à ceux publiés pour EQueR.',
  },
  types: ['list'],
  role: 'main',
  earned: ({ hits, expected }) =>
    hits.slice(0, expected).reduce((total, rank, index) => total + (index + 1) / rank, 0) / expected,
};
