import type { Localized } from '../language.js';

export interface Explained {
  title: Localized;
  definition: Localized;
}

export const AGREEMENT_MEASURES: Record<string, Explained> = {
  cohen_kappa: {
    title: { en: 'Cohen’s kappa', fr: 'Kappa de Cohen' },
    definition: {
      en: 'Agreement between two judges beyond chance, before adjudication: 1 is perfect, 0 is chance.',
      fr: 'Accord entre deux juges au-delà du hasard, avant arbitrage : 1 est parfait, 0 est le hasard.',
    },
  },
  fleiss_kappa: {
    title: { en: 'Fleiss’ kappa', fr: 'Kappa de Fleiss' },
    definition: {
      en: 'The same for any number of judges. It needs the same number of labels on every item.',
      fr: 'De même pour un nombre quelconque de juges. Il exige le même nombre de jugements sur chaque item.',
    },
  },
  krippendorff_alpha: {
    title: { en: 'Krippendorff’s alpha', fr: 'Alpha de Krippendorff' },
    definition: {
      en: 'Agreement beyond chance on all the items that have two labels or more.',
      fr: 'Accord au-delà du hasard sur tous les items qui ont au moins deux jugements.',
    },
  },
  krippendorff_alpha_ordinal: {
    title: { en: 'Krippendorff’s alpha, ordinal', fr: 'Alpha de Krippendorff ordinal' },
    definition: {
      en: 'The same on an ordered scale: two labels disagree more when more of all the labels fall between them.',
      fr: 'De même sur une échelle ordonnée : deux jugements divergent d’autant plus que d’autres tombent entre eux.',
    },
  },
  krippendorff_alpha_interval: {
    title: { en: 'Krippendorff’s alpha, interval', fr: 'Alpha de Krippendorff d’intervalle' },
    definition: {
      en: 'The same, where two labels disagree by the square of the gap between their numbers.',
      fr: 'De même, deux jugements divergeant du carré de l’écart entre leurs nombres.',
    },
  },
  raw_agreement: {
    title: { en: 'Raw agreement', fr: 'Accord brut' },
    definition: {
      en: 'How often the labels of an item are equal, with no correction for chance.',
      fr: 'La fréquence à laquelle les jugements d’un item sont égaux, sans correction du hasard.',
    },
  },
};

export function describeAgreement(measure: string): Explained {
  const name = measure.replace(/_credited$/, '');
  const { title, definition } = AGREEMENT_MEASURES[name] as Explained;
  const credited = { en: `${title.en}, credited or not`, fr: `${title.fr}, crédité ou non` };
  return { title: name === measure ? title : credited, definition };
}
