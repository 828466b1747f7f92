import type { Explanation } from '../../evaluation/explanation.js';
import { labelTitle } from '../../evaluation/judging.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { TRACE_COLUMN } from '../../evaluation/trace.js';
import { itemExplainer } from '../item-explainer.js';
import type { KindResults, PartVerdict } from '../kind-results.js';
import { gradedItems } from './graded-items.js';
import { type GradedJudgment, gradedKey } from './item.js';
import type { GradedResponse } from './judge.js';
import type { GradedRules, Part } from './rules.js';
import { gradedVerdicts } from './verdicts.js';

const PROVISIONAL = {
  en: 'A verdict still to come could move a score, even out of its range.',
  fr: 'Un verdict à venir peut déplacer un score, même hors de sa fourchette.',
};

type JudgedPart = Part & { grade: string | null; evidence: string | null };

/** Those that judges were asked about, and any other that has a verdict. */
function judgedParts(graded: GradedRules, judged: GradedResponse, question: Question, setup: TaskSetup): JudgedPart[] {
  const grades = new Map(judged.grades.map(([id, grade, evidence = null]) => [id, { grade, evidence }]));
  const parts = graded.partsOf(judged.response, question, setup);
  return parts
    .map((part) => ({ ...part, grade: null, evidence: null, ...grades.get(part.id) }))
    .filter(({ isUnpooled, grade }) => !isUnpooled || grade !== null);
}

function asShown({ id, item, statement, span, isMinor, grade, evidence }: JudgedPart): PartVerdict {
  const { scale, document } = item;
  return { id, scale, statement, document, span: span ?? null, minor: isMinor ?? false, label: grade, evidence };
}

/** The parts say what there is to say of a response's other columns. */
function traceOf({ response }: GradedResponse): Record<string, string> | null {
  const trace = response.extras?.[TRACE_COLUMN];
  return trace === undefined ? null : { [TRACE_COLUMN]: trace };
}

export function gradedResults(graded: GradedRules): KindResults {
  const type = gradedItems(graded);
  return {
    layout: () => ({ units: [], rightLabels: ['correct'], types: [], provisional: PROVISIONAL, reference: null }),
    show: (judged: GradedResponse, _earlier, question, setup) => ({
      text: judged.response.answer,
      verdicts: [],
      parts: judgedParts(graded, judged, question, setup).map(asShown),
      extras: traceOf(judged),
    }),
    verdictsOn: (judged: GradedResponse, question, setup) =>
      judgedParts(graded, judged, question, setup).map(({ item, grade }) => [gradedKey(item), `${grade} `]),
    explainer({ question }, judgments: GradedJudgment[], setup) {
      const scales = graded.scales(setup.rules);
      const verdicts = gradedVerdicts(graded, setup.rules, judgments);
      const { judgmentsOn } = itemExplainer(type, question, judgments, setup, ({ item, grade }) => ({
        says: labelTitle(grade, scales, item.scale),
      }));
      const explain = (judged: GradedResponse): Explanation[] =>
        judgedParts(graded, judged, question, setup).map(({ id, item }) => ({
          rank: judged.response.rank,
          unit: null,
          part: { id, scale: item.scale },
          item,
          reason: null,
          against: [],
          verdict: verdicts.of(item),
          judgments: judgmentsOn(item),
          borrowedFrom: [],
        }));
      return (run) => ((run.byQuestion.get(question.id) ?? []) as GradedResponse[]).flatMap(explain);
    },
    itemColumns: graded.itemColumns,
  };
}
