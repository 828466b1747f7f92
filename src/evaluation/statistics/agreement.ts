import { currentLabels } from '../current-labels.js';
import { identifyingParts, isCredited } from '../items.js';
import { itemKey } from '../keys.js';
import { UNITS, type Item, type Judgment, type Label, type QuestionType, type Unit } from '../model.js';
import { cohenKappa } from './cohen.js';
import { fleissKappa } from './fleiss.js';
import { krippendorffAlpha } from './krippendorff.js';
import { rawAgreement } from './raw-agreement.js';

export interface Agreement {
  unit: Unit;
  /** On the full labels, or on credited against not credited if it ends in `_credited`. */
  measure: string;
  value: number | null;
  items: number;
  /** The pair that a Cohen's kappa is about, when there are more than two judges. */
  judges?: [string, string];
}

/** One item's current labels, by judge. */
type Labels = ReadonlyMap<string, string>;
type Row = Omit<Agreement, 'unit'>;

const POOLED_MEASURES = {
  fleiss_kappa: fleissKappa,
  krippendorff_alpha: krippendorffAlpha,
  raw_agreement: rawAgreement,
};

function cohenRow(items: readonly Labels[], first = '', second = ''): Row {
  const pairs = items.flatMap((labels): [string, string][] => {
    const [a, b] = [labels.get(first), labels.get(second)];
    return a === undefined || b === undefined ? [] : [[a, b]];
  });
  return { measure: 'cohen_kappa', value: cohenKappa(pairs), items: pairs.length };
}

function cohenRows(items: readonly Labels[], judges: readonly string[]): Row[] {
  if (judges.length <= 2) return [cohenRow(items, ...judges)];
  return judges
    .flatMap((first, index) => judges.slice(index + 1).map((second): [string, string] => [first, second]))
    .map((pair) => ({ ...cohenRow(items, ...pair), judges: pair }))
    .filter((row) => row.items > 0);
}

function rowsOf(items: readonly Labels[], judges: readonly string[]): Row[] {
  const labels = items.map((item) => [...item.values()]);
  return [
    ...cohenRows(items, judges),
    ...Object.entries(POOLED_MEASURES).map(([measure, of]) => ({ measure, value: of(labels), items: items.length })),
  ];
}

/** How far the judges agree before adjudication, on the items that at least two of them labelled. */
export function measureAgreement(
  judgments: readonly Judgment[],
  typeOf: (questionId: string) => QuestionType,
  credit: readonly Label[],
): Agreement[] {
  const keyOf = (item: Item): string => {
    const type = typeOf(item.question);
    return itemKey(identifyingParts(item, type, { hasDocuments: true }), type);
  };
  const byJudges = judgments.filter(({ role }) => role === 'judge');
  const judges = [...new Set(byJudges.map(({ judge }) => judge ?? ''))].sort();
  const labelled = [...currentLabels(byJudges, keyOf).values()];

  return UNITS.filter((unit) => labelled.some(({ item }) => item.unit === unit)).flatMap((unit) => {
    const shared = labelled.filter(({ item, byJudge }) => item.unit === unit && byJudge.size >= 2);
    const measureOn = (suffix: string, category: (label: Label) => string): Agreement[] => {
      const items = shared.map(({ byJudge }) => new Map([...byJudge].map(([judge, j]) => [judge, category(j.label)])));
      return rowsOf(items, judges).map((row) => ({ unit, ...row, measure: row.measure + suffix }));
    };
    return [
      ...measureOn('', (label) => label),
      ...measureOn('_credited', (label) => String(isCredited(label, unit, credit))),
    ];
  });
}
