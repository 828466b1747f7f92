import type { Explanation } from '../../../evaluation/explanation.js';
import type { JudgedResponse, JudgedRun } from '../../../evaluation/judged-task.js';
import { NO_VERDICT } from '../../../evaluation/judging.js';
import type { Localized } from '../../../evaluation/language.js';
import { looseKey } from '../../../evaluation/loose-key.js';
import { itemKeyer, type Item, type Judgment } from '../item.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { itemExplainer } from '../../item-explainer.js';
import { answerItems } from '../answer-items.js';
import type { NilStatus } from '../scoring/answer-key.js';
import type { QaQuestion } from '../scoring/judged.js';
import { deriveVerdicts } from '../scoring/verdicts.js';

const NIL_REASONS: Record<NilStatus, Localized> = {
  nil: {
    en: 'The key says that the question has no answer, and no response was judged correct.',
    fr: 'Selon le corrigé, la question n’a pas de réponse, et aucune n’a été jugée correcte.',
  },
  answerable: {
    en: 'The key or a verdict gives the question an answer.',
    fr: 'Le corrigé ou un verdict donne une réponse à la question.',
  },
  unknown: {
    en: 'Nothing says yet whether the question has an answer.',
    fr: 'Rien ne dit encore si la question a une réponse.',
  },
};

function explainNil({ response, units }: JudgedResponse, status: NilStatus): Explanation {
  const label = Object.values(units)[0]?.label ?? null;
  return {
    rank: response.rank,
    unit: null,
    item: null,
    reason: NIL_REASONS[status],
    against: [],
    verdict: label === null ? NO_VERDICT : { ...NO_VERDICT, state: 'settled', label },
    judgments: [],
    borrowedFrom: [],
  };
}

/** Adds NIL, classes and loose matching to what any item's explanation has. */
export function explainer(
  { question, nilStatus }: QaQuestion,
  judgments: readonly Judgment[],
  setup: TaskSetup,
): (run: JudgedRun) => Explanation[] {
  const items = itemExplainer(answerItems, question, judgments, setup, ({ class: name }) => ({
    detail: name === null ? null : { en: `class “${name}”`, fr: `classe « ${name} »` },
  }));
  const isLoose = setup.rules.judging.matching === 'loose';
  const settled = isLoose ? deriveVerdicts(setup, [question], judgments).settledOn(question.id) : [];
  const looseKeyOf = itemKeyer([question], (text) => looseKey(text, setup.language));
  const lendersOf = (item: Item): Explanation['borrowedFrom'] =>
    settled
      .filter((other) => looseKeyOf(other.item) === looseKeyOf(item))
      .map((other) => ({ text: answerItems.textOf(other.item), judgments: items.judgmentsOn(other.item) }));

  return (run) => {
    const judged = items.ofRun(run).map((explained) => {
      const { item, verdict } = explained;
      const borrowedFrom = item && verdict.source === 'loose' ? lendersOf(item) : [];
      return { ...explained, unit: item?.unit ?? null, borrowedFrom };
    });
    const nils = (run.byQuestion.get(question.id) ?? []).filter(({ response }) => response.nil);
    return [...judged, ...nils.map((one) => explainNil(one, nilStatus))];
  };
}
