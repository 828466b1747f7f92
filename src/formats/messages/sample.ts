import type { Localized } from '../../evaluation/language.js';
import { FEWEST_DRAWS } from '../../evaluation/sampling/estimator.js';
import { catalog, error, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const SAMPLE_PROBLEMS = catalog({
  'sample-repeat': warning((id: string) => ({
    en: `Question ${quoteEn(id)} is in the sample twice. It counts once.`,
    fr: `La question ${quoteFr(id)} figure deux fois dans l’échantillon. Elle ne compte qu’une fois.`,
  })),
  'sample-withdrawn': warning((id: string) => ({
    en: `Question ${quoteEn(id)} is withdrawn, and so left out of the sample.`,
    fr: `La question ${quoteFr(id)} est retirée, et donc exclue de l’échantillon.`,
  })),
  'sample-too-small': error((count: number) => ({
    en: `An estimate needs a sample of ${FEWEST_DRAWS} questions or more, rewordings aside. This one has ${count}.`,
    fr: `Une estimation exige un échantillon d’au moins ${FEWEST_DRAWS} questions, hors reformulations. Celui-ci en a ${count}.`,
  })),
  'sample-unsettled': error((id: string, runs: readonly string[]) => ({
    en: `Question ${quoteEn(id)} of the sample is not settled, for ${firstFew(runs)}. Finish its judging: leaving it out would bias the estimates.`,
    fr: `La question ${quoteFr(id)} de l’échantillon n’est pas réglée, pour ${firstFew(runs)}. Terminez son jugement : l’écarter biaiserait les estimations.`,
  })),
  'no-estimate': warning((measure: string, why: Localized) => ({
    en: `${measure}: ${why.en}`,
    fr: `${measure} : ${why.fr}`,
  })),
  'model-left-out': warning((model: string, runs: readonly string[]) => ({
    en: `The model ${quoteEn(model)} did not label the sample and the other questions alike, so it is left out of the estimates of ${firstFew(runs)}. Have it label every item.`,
    fr: `Le modèle ${quoteFr(model)} n’a pas jugé également l’échantillon et les autres questions : il est écarté des estimations de ${firstFew(runs)}. Faites-lui juger tous les items.`,
  })),
});
