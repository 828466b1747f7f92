import type { Localized } from '../language.js';
import { accuracy } from './accuracy.js';
import { listF1 } from './list-f1.js';
import { listPrecision } from './list-precision.js';
import { listRecall } from './list-recall.js';
import type { Measure } from './measure.js';
import { mrr } from './mrr.js';
import { niap } from './niap.js';
import { nilPrecision } from './nil-precision.js';
import { nilRecall } from './nil-recall.js';

export type { Measure } from './measure.js';

/** In the order in which reports show them. */
export const MEASURES: readonly Measure[] = [
  mrr,
  niap,
  accuracy,
  listPrecision,
  listRecall,
  listF1,
  nilPrecision,
  nilRecall,
];

export const LENIENT_SUFFIX = '_lenient';

/** The measure behind a name, lenient or not. */
export function measureNamed(name: string): Measure | undefined {
  return MEASURES.find((one) => name === one.name || (one.hasLenientForm && name === one.name + LENIENT_SUFFIX));
}

/** An unknown name, as in results stored by another version, is its own title. */
export function describeMeasure(name: string): { title: Localized; definition: Localized } {
  const measure = measureNamed(name);
  if (!measure) return { title: { en: name, fr: name }, definition: { en: '', fr: '' } };
  const { title, definition } = measure;
  if (name === measure.name) return { title, definition };
  return {
    title: { en: `${title.en}, lenient`, fr: `${title.fr}, mode tolérant` },
    definition: {
      en: `${definition.en} The lenient form credits correct and unsupported answers.`,
      fr: `${definition.fr} Le mode tolérant crédite les réponses correctes et les réponses non justifiées.`,
    },
  };
}
