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
