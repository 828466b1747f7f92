import { groupBy } from '../evaluation/collections.js';
import type { ExplainedJudgment, Explanation } from '../evaluation/explanation.js';
import type { JudgedRun } from '../evaluation/judged-task.js';
import { type BaseItem, type BaseJudgment, CATEGORY_SEPARATOR, labelTitle } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { ItemType } from './item-type.js';

/** Adds a kind's own words to a judgment. `place` is that of the explained run among the item's runs. */
type Describe<Judgment> = (judgment: Judgment, place: number) => Partial<ExplainedJudgment>;

export interface ItemExplainer<Item extends BaseItem> {
  ofRun(run: JudgedRun): Explanation<Item>[];
  judgmentsOn(item: Item): ExplainedJudgment[];
}

/** Traces verdicts on one question to the judgments that make them, for any type of item. */
export function itemExplainer<Item extends BaseItem, Value extends object>(
  type: ItemType<Item, Value>,
  question: Question,
  judgments: readonly (BaseJudgment<Item> & Value & { imported?: boolean })[],
  setup: TaskSetup,
  describe?: Describe<BaseJudgment<Item> & Value>,
): ItemExplainer<Item> {
  const verdicts = type.verdicts(setup, [question], judgments);
  const scales = type.scales(setup.rules);
  const decisionsLast = judgments.toSorted((a, b) => Number(a.role !== 'judge') - Number(b.role !== 'judge'));
  const byItem = groupBy(decisionsLast, ({ item }) => type.identity(item, question));

  const judgmentsOn = (item: Item, place = 0): ExplainedJudgment[] =>
    (byItem.get(type.identity(item, question)) ?? []).map((judgment) => {
      const label = [...type.categoriesOf(item, judgment).values()].join(CATEGORY_SEPARATOR);
      return {
        role: judgment.role,
        judge: judgment.judge,
        label: type.isDisputable ? label : null,
        says: labelTitle(label, scales),
        imported: judgment.imported ?? false,
        referred: judgment.referred ?? false,
        ...(judgment.seconded && verdicts.of(item).source === 'model' && { seconded: true }),
        detail: null,
        comment: judgment.comment ?? null,
        ...describe?.(judgment, place),
      };
    });

  const explain = (item: Item, run: JudgedRun, rank: number | null): Explanation<Item> => ({
    rank,
    unit: null,
    item,
    reason: null,
    against: item.runs?.filter((id) => id !== run.id) ?? [],
    verdict: verdicts.of(item),
    judgments: judgmentsOn(item, item.runs?.indexOf(run.id)),
    borrowedFrom: [],
  });

  const judgedItems = [...byItem.values()].flatMap(([first]) => first?.item ?? []);
  const ofRun = (run: JudgedRun): Explanation<Item>[] => {
    const pooled = (run.byQuestion.get(question.id) ?? []).flatMap(({ response }) =>
      (type.itemsOf?.(response, question, setup) ?? []).map((item) => explain(item, run, response.rank)),
    );
    const planned = judgedItems.filter(({ runs }) => runs?.includes(run.id)).map((item) => explain(item, run, null));
    return [...pooled, ...planned];
  };
  return { ofRun, judgmentsOn };
}
