import { sum } from './collections.js';
import type { Language, Localized } from './language.js';

// What is measured, and said, of a model that stands in for the second judge.

const Z_95 = 1.959964;

/** Draws of the audit that came out alike. A draw is one item, or all the ballots of one question. */
export interface AuditDraws {
  /** In each draw: the items whose first label was the model's, and which a second person has labelled. */
  items: number;
  /** In each draw: those to which that person gave another label. */
  differing: number;
  count: number;
}

export interface Audit {
  items: number;
  differing: number;
  /** How often a second person would have disagreed, with its 95% interval. Null until an item is audited. */
  rate: { value: number; low: number; high: number } | null;
}

/** How many independent items the draws are worth. Where each draw is one item, it is their number. */
function effectiveSize(draws: readonly AuditDraws[], items: number, rate: number): number {
  const spread = sum(draws, (draw) => draw.count * (draw.differing - rate * draw.items) ** 2);
  if (spread < 1e-9) return sum(draws, ({ count }) => count);
  return Math.min(items, (rate * (1 - rate) * items ** 2) / spread);
}

/** The interval is Wilson's, which stays honest when nobody has disagreed. */
export function auditOf(draws: readonly AuditDraws[]): Audit {
  const items = sum(draws, (draw) => draw.count * draw.items);
  const differing = sum(draws, (draw) => draw.count * draw.differing);
  if (items === 0) return { items, differing, rate: null };
  const value = differing / items;
  const weight = Z_95 ** 2 / effectiveSize(draws, items, value);
  const centre = (value + weight / 2) / (1 + weight);
  const margin = Math.sqrt(weight * value * (1 - value) + weight ** 2 / 4) / (1 + weight);
  return { items, differing, rate: { value, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) } };
}

export interface SecondJudging {
  model: string;
  /** The verdicts that rest on one person and the model. */
  verdicts: number;
  audit: Audit;
}

const NOT_AUDITED: Localized = {
  en: 'No audited item has its second label yet, so nothing says how often a second person would have disagreed.',
  fr: 'Aucun item audité n’a encore son second jugement : rien ne dit à quelle fréquence une seconde personne aurait été en désaccord.',
};

const NO_RANDOM_SAMPLE: Localized = {
  en: 'The items that two people labelled are no random sample: many are those on which the model disagreed. The agreement among people is therefore likely to be lower than on all the items.',
  fr: 'Les items jugés par deux personnes ne sont pas un échantillon aléatoire : beaucoup sont ceux où le modèle était en désaccord. L’accord entre les personnes y est donc sans doute plus faible que sur l’ensemble des items.',
};

function describeAudit({ items, differing, rate }: Audit): Localized {
  if (!rate) return NOT_AUDITED;
  const shares = (language: Language): string[] =>
    [rate.value, rate.low, rate.high].map((share) =>
      share.toLocaleString(language, { style: 'percent', minimumFractionDigits: 1, maximumFractionDigits: 1 }),
    );
  const [value, low, high] = shares('en');
  const [valeur, bas, haut] = shares('fr');
  return {
    en: `In a random audit of items on which the two agreed, a second person gave another label to ${differing} of ${items}: ${value} (95% interval: ${low} to ${high}).`,
    fr: `Dans un audit aléatoire des items où les deux s’accordaient, une seconde personne a jugé autrement dans ${differing} cas sur ${items} : ${valeur} (intervalle à 95 % : de ${bas} à ${haut}).`,
  };
}

export function describeSecondJudging({ model, verdicts, audit }: SecondJudging): Localized[] {
  const use = {
    en: `The model "${model}" stood in for the second judge where it gave the first judge’s label. Verdicts that rest on one person and the model: ${verdicts}.`,
    fr: `Le modèle « ${model} » a tenu lieu de second juge là où il jugeait comme le premier. Verdicts qui reposent sur une personne et le modèle : ${verdicts}.`,
  };
  // Until the model has spared a second label, it has had no say in which items got one.
  return [use, describeAudit(audit), ...(verdicts > 0 ? [NO_RANDOM_SAMPLE] : [])];
}

export function describeSecondLook(model: string): Localized {
  return {
    en: `Verdicts that the model "${model}" contradicts are offered to an adjudicator, who sees its label only after deciding.`,
    fr: `Les verdicts que le modèle « ${model} » contredit sont proposés à un arbitre, qui ne voit son jugement qu’après avoir décidé.`,
  };
}
