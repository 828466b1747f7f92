import type { Ballot } from '../../kinds/ballots/ballot.js';
import { compareCodePoints } from '../../evaluation/collections.js';
import type { JudgedRun } from '../../evaluation/judged-task.js';
import { itemKeyer } from '../../evaluation/keys.js';
import type { Item, Judgment, Question } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { deriveVerdicts } from '../../kinds/qa/scoring/verdicts.js';
import { writeTable } from '../../formats/native.js';
import { kindOf } from '../../kinds/index.js';
import type { RunResults, ScoredTask } from '../../results/task-results.js';

export function officialJudgments({ current }: ScoredTask): Judgment[] {
  return [...current.judgments.values()].flat().filter(({ later }) => !later);
}

export const ballotsIn = ({ questions }: ScoredTask): Ballot[] => questions.flatMap(({ ballots = [] }) => ballots);

/** A setting that names a team calls it as the package's runs do. */
export function withTeamsAs({ ranking, setup: { rules } }: ScoredTask, named: readonly RunResults[]): TaskRules {
  const settings = { ...rules.settings };
  for (const { key } of kindOf(ranking.kind).settings.filter(
    ({ namesTeam, key: own }) => namesTeam && own in settings,
  )) {
    const run = ranking.runs.find(({ team }) => team.toLowerCase() === String(settings[key]).toLowerCase());
    settings[key] = named.find(({ id }) => id === run?.id)?.team ?? '';
  }
  return rules.settings ? { ...rules, settings } : rules;
}

/** The numbers follow the judges' ids, whose order decides how their classes are named together. */
export function judgePseudonyms(judgments: readonly Pick<Judgment, 'judge'>[]): Map<string, string> {
  const ids = [...new Set(judgments.flatMap(({ judge }) => judge ?? []))].sort();
  const digits = String(ids.length).length;
  return new Map(ids.map((id, index) => [id, `judge-${String(index + 1).padStart(digits, '0')}`]));
}

/**
 * An item is stored as its first run spelled it. Spelling and order come here from the shared runs and from the items
 * alone, so that a package that is imported and made again is the same.
 */
export function sharedJudgments(
  scored: ScoredTask,
  shared: readonly JudgedRun[],
  judges: ReadonlyMap<string, string>,
): Judgment[] {
  const questions = scored.questions.map(({ question }) => question);
  const keyOf = itemKeyer(questions);
  const places = new Map(questions.map(({ id }, place) => [id, place]));
  const textOf = ({ answer, passage }: Item): string => `${answer}\n${passage}`;
  const spellings = new Map<string, Item>();
  for (const { units } of shared.flatMap(({ byQuestion }) => [...byQuestion.values()].flat())) {
    for (const item of Object.values(units).flatMap((outcome) => outcome.item ?? [])) {
      const known = spellings.get(keyOf(item));
      if (!known || textOf(item) < textOf(known)) spellings.set(keyOf(item), item);
    }
  }
  for (const { item } of officialJudgments(scored)) if (!spellings.has(keyOf(item))) spellings.set(keyOf(item), item);
  const placeOf = ({ item }: Judgment): number => places.get(item.question) ?? 0;
  // A list's judgments stay in their order of arrival, on which its classes depend.
  const sortKey = (one: Judgment): string => (questions[placeOf(one)]?.type === 'list' ? '' : keyOf(one.item));
  return officialJudgments(scored)
    .sort((a, b) => placeOf(a) - placeOf(b) || compareCodePoints(sortKey(a), sortKey(b)))
    .map(({ item, judge, role, label, class: className, placedIn, referred }) => ({
      item: spellings.get(keyOf(item)) ?? item,
      judge: judges.get(judge ?? '') ?? null,
      role,
      label,
      class: className,
      placedIn,
      referred,
    }));
}

/** For those who use the package without Palmares. */
export function verdictsOf(
  setup: TaskSetup,
  questions: readonly Question[],
  judgments: readonly Judgment[],
): { text: string; items: number; settled: number } {
  const verdicts = deriveVerdicts(setup, questions, judgments);
  const records = [...new Set(judgments.map(({ item }) => item))].flatMap((item) => {
    const { question, unit, document, answer, passage } = item;
    const { label, class: className, source } = verdicts.of(item);
    return label ? { question, unit, document, answer, passage, label, class: className, source } : [];
  });
  const items = new Set(judgments.map(({ item }) => item)).size;
  return { text: writeTable(records, [], 'jsonl'), items, settled: records.length };
}
