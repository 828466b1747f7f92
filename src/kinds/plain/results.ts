import type { ItemType } from '../item-type.js';
import { itemExplainer } from '../item-explainer.js';
import type { KindResults } from '../kind-results.js';

const PROVISIONAL = {
  en: 'Votes are still to come, and the scores rest on those that are in.',
  fr: 'Des votes sont encore attendus, et les scores reposent sur ceux qui sont arrivés.',
};

/** The results of a kind whose responses are scored whole. */
export function plainResults(type?: ItemType): KindResults {
  return {
    layout: () => ({ units: [], types: [], provisional: PROVISIONAL, reference: null }),
    show: ({ response, units: { answer } }) => ({
      text: response.answer,
      verdicts: answer ? [{ unit: 'answer', label: answer.label, repeats: false }] : [],
    }),
    verdictsOn: ({ response, units: { answer } }) =>
      answer ? [[`${response.answer} ${response.question}`, `${answer.label} `]] : [],
    explainer: ({ question }, judgments, setup) =>
      type ? itemExplainer(type, question, judgments, setup).ofRun : () => [],
    itemColumns: () =>
      type ? [{ title: { en: 'Item', fr: 'Item' }, width: 60, cell: ({ item }) => item && type.textOf(item) }] : [],
  };
}
