import { defaultClass, reconcileClasses, type Classing } from './classes.js';
import { groupBy, memoize } from './collections.js';
import { currentLabels, type CurrentLabels } from './current-labels.js';
import { identifyingParts, takesClass } from './items.js';
import { itemKeyBy, textKey } from './keys.js';
import type { Item, Judgment, Label, Question, QuestionType } from './model.js';
import { looseKey } from './loose-key.js';
import { resolveLabels } from './resolve.js';
import type { JudgingRules, TaskSetup } from './rules.js';

export interface Verdict {
  /** `awaiting`: fewer labels than the task has judges. `disputed`: enough labels, but they make no verdict. */
  state: 'settled' | 'awaiting' | 'disputed';
  /** Null unless settled. */
  label: Label | null;
  /** Set on a settled item whose label takes a class. It is a text key. */
  class: string | null;
  source: 'agreement' | 'adjudicator' | 'given' | 'rule' | 'loose' | null;
  dispute: 'label' | 'class' | 'referral' | null;
}

export interface ItemVerdict {
  item: Item;
  verdict: Verdict;
}

export interface Verdicts {
  of(item: Item): Verdict;
  /** The items of a question that their own judgments settle, whether or not a run gives them. */
  settledOn(questionId: string): readonly ItemVerdict[];
}

const AWAITING: Verdict = Object.freeze({ state: 'awaiting', label: null, class: null, source: null, dispute: null });

function settled(label: Label, source: Verdict['source'], className: string | null = null): Verdict {
  return { state: 'settled', label, class: className, source, dispute: null };
}

function disputed(dispute: Verdict['dispute']): Verdict {
  return { state: 'disputed', label: null, class: null, source: null, dispute };
}

function labelVerdict({ adjudicated, given, byJudge }: CurrentLabels, rules: JudgingRules): Verdict {
  if (adjudicated) return settled(adjudicated.label, 'adjudicator');
  if (given) return settled(given.label, 'given');
  const labels = [...byJudge.values()].map(({ label }) => label);
  const [first] = labels;
  if (first === undefined || labels.length < rules.judges) return AWAITING;
  if ([...byJudge.values()].some(({ referred }) => referred)) return disputed('referral');
  if (labels.every((label) => label === first)) return settled(first, 'agreement');
  const resolved = resolveLabels(labels, rules.resolve);
  return resolved ? settled(resolved, 'rule') : disputed('label');
}

function className(judgment: Judgment): string {
  return textKey(judgment.class ?? '') || defaultClass(judgment.item);
}

type Entry = ItemVerdict & { labels: CurrentLabels };

/** Gives their class to the settled items of a list question, and unsettles those whose classes conflict. */
function addClasses(entries: readonly Entry[], { rules }: TaskSetup): void {
  const isClassed = (label: Label): boolean => takesClass('list', label, rules.credit);
  const classings = new Map<Entry, Classing>();
  for (const entry of entries) {
    const { item, labels, verdict } = entry;
    // An adjudicated item stays in the comparison: deciding it says nothing of the others that were grouped with it.
    if (verdict.state === 'awaiting' || (verdict.label !== null && !isClassed(verdict.label))) continue;
    const names = new Map<string, string>();
    for (const [judge, judgment] of labels.byJudge)
      if (isClassed(judgment.label)) names.set(judge, className(judgment));
    if (names.size === 0) continue;
    classings.set(entry, { item, names, unanimous: names.size === labels.byJudge.size });
  }

  const classes = reconcileClasses([...classings.values()]);
  for (const entry of entries) {
    const { label, source } = entry.verdict;
    if (label === null || !isClassed(label)) continue;
    const decision = entry.labels.adjudicated ?? entry.labels.given;
    const classing = classings.get(entry);
    const name = decision ? classes.named(className(decision)) : classing && classes.of(classing);
    entry.verdict = typeof name === 'string' ? settled(label, source, name) : disputed('class');
  }
}

/** The verdict that near-identical items agree on. Classes that only differ as their texts do are no disagreement. */
function looseVerdict(alike: readonly ItemVerdict[]): Verdict {
  const label = alike[0]?.verdict.label;
  if (!label || alike.some(({ verdict }) => verdict.label !== label)) return AWAITING;
  const classes = alike.flatMap(({ verdict }) => verdict.class ?? []).sort();
  const [named, otherNamed] = new Set(
    alike.flatMap(({ item, verdict }) => (verdict.class === defaultClass(item) ? [] : (verdict.class ?? []))),
  );
  return otherNamed === undefined ? settled(label, 'loose', named ?? classes[0]) : AWAITING;
}

interface QuestionVerdicts {
  of(item: Item): Verdict;
  settled: readonly ItemVerdict[];
}

function deriveQuestion(setup: TaskSetup, type: QuestionType, judgments: readonly Judgment[]): QuestionVerdicts {
  const keyer = (keyOfText: (text: string) => string): ((item: Item) => string) => {
    const remembered = memoize(keyOfText);
    return (item) => itemKeyBy(identifyingParts(item, type, setup), type, remembered);
  };
  const exactKey = keyer(textKey);
  const nearKey = keyer((text) => looseKey(text, setup.language));

  const entries = new Map<string, Entry>();
  for (const [key, labels] of currentLabels(judgments, exactKey)) {
    const item = identifyingParts(labels.item, type, setup);
    entries.set(key, { item, labels, verdict: labelVerdict(labels, setup.rules.judging) });
  }
  if (type === 'list') addClasses([...entries.values()], setup);

  const settledItems = [...entries.values()]
    .filter(({ verdict }) => verdict.state === 'settled')
    .map(({ item, verdict }) => ({ item, verdict }));
  let byLooseKey: Map<string, ItemVerdict[]> | undefined;
  return {
    settled: settledItems,
    of(item) {
      const own = entries.get(exactKey(item))?.verdict ?? AWAITING;
      // A dispute is never matched away: judges looked at this very item, and an adjudicator must.
      if (own.state !== 'awaiting' || setup.rules.judging.matching !== 'loose') return own;
      byLooseKey ??= groupBy(settledItems, (other) => nearKey(other.item));
      return looseVerdict(byLooseKey.get(nearKey(item)) ?? []);
    },
  };
}

/** A question's verdicts depend on its own judgments alone, so a caller may pass one question at a time. */
export function deriveVerdicts(
  setup: TaskSetup,
  questions: readonly Question[],
  judgments: readonly Judgment[],
): Verdicts {
  const types = new Map(questions.map(({ id, type }) => [id, type]));
  const byQuestion = groupBy(judgments, ({ item }) => item.question);
  const derived = memoize((id: string): QuestionVerdicts | null => {
    const type = types.get(id);
    return type ? deriveQuestion(setup, type, byQuestion.get(id) ?? []) : null;
  });
  return {
    of: (item) => derived(item.question)?.of(item) ?? AWAITING,
    settledOn: (id) => derived(id)?.settled ?? [],
  };
}
