import { z } from 'zod';
import { type ItemForm, type ItemType, WrongValue } from '../item-type.js';
import { documentSchema, shortText } from '../schemas.js';
import { gradeTable } from './grade-table.js';
import { gradedReading } from './graded-reading.js';
import { gradedWorkbook } from './graded-workbook.js';
import { type Grade, type GradedItem, gradedKey, LONGEST_EVIDENCE } from './item.js';
import { type GradedRules, numberOf, scaleOf } from './rules.js';
import { showing, type ShownGraded, shownSchema } from './shown.js';
import { gradedVerdicts } from './verdicts.js';

const text = z.string().nullable();

const GRADED_FORM: ItemForm = {
  id: 'grades',
  judging: 'labels',
  prefix: 'Graded',
  content: z.object({ scale: z.string(), answer: text, document: text, part: text, wording: text }),
  shown: shownSchema,
  value: z.object({ grade: z.string(), evidence: text }),
  label: z.string().max(400),
  given: z.object({
    grade: z.string().max(400).nullable().describe('A category of the item’s scale. Null takes my grade back.'),
    evidence: shortText(LONGEST_EVIDENCE).nullish().describe('The words of the answer that earn the grade.'),
  }),
  example: shownSchema
    .extend({ question: z.string(), documents: z.array(documentSchema) })
    .meta({ id: 'GradedPracticeContent' }),
  caseDetails: z.object({}),
};

function notOnScale(values: readonly string[]): WrongValue {
  const grades = values.join(', ');
  return new WrongValue({ en: `Give one of these grades: ${grades}.`, fr: `Donnez l’une de ces notes : ${grades}.` });
}

/** Items that judges settle by reading an answer or a document, and grading the rows beside it. */
export function gradedItems(graded: GradedRules): ItemType<GradedItem, Grade, ShownGraded> {
  return {
    form: GRADED_FORM,
    isDisputable: true,
    isAsked: () => true,
    typesJudgedWhole: [],

    itemsOf(response, question, setup) {
      const pooled = graded.partsOf(response, question, setup).filter(({ isUnpooled }) => !isUnpooled);
      // An answer may say the same thing twice.
      return [...new Map(pooled.map(({ item }) => [gradedKey(item), item])).values()];
    },
    itemsFollowTask: true,
    identity: gradedKey,
    textOf: ({ part, wording, document }) => part ?? wording ?? document ?? '',

    documentsOf: ({ document }) => (document === null ? [] : [document]),
    documentNeeded: ({ document }) => document,
    ...showing(graded),
    exampleOf: (shown, question, documents) => ({
      ...shownSchema.parse(shown),
      question: question.text,
      documents: documents.filter(({ id }) => id === shown.read || id === shown.within?.text),
    }),
    reading: gradedReading(graded),

    table: gradeTable(graded),
    workbook: gradedWorkbook(graded),

    scales: graded.scales,
    scalesOf: ({ scale }, rules) => graded.scales(rules).filter(({ id }) => id === scale),
    isSetAside: graded.isSetAside,
    categoriesOf: ({ scale }, { grade }) => new Map([[scale, grade]]),
    valueOfLabel: (grade) => ({ grade, evidence: null }),
    async accept({ grade, evidence }, item, { rules, shown }) {
      if (grade === null) return null;
      const grades =
        graded.gradesFor?.(item) ?? scaleOf(graded, item.scale, rules)?.categories.map(({ value }) => value) ?? [];
      if (grade === undefined) throw notOnScale(grades);
      // An item that is no longer asked for keeps a grade that the scale has lost, if a table can hold it.
      const isKept = async (): Promise<boolean> =>
        graded.table.gradeOffScale?.(grade) === grade && (await shown()) === null;
      if (!grades.includes(grade) && !(await isKept())) throw notOnScale(grades);
      const { sparse } = graded;
      const takesEvidence = sparse?.scale === item.scale && grade !== sparse.rest;
      return { grade, evidence: (takesEvidence && evidence) || null };
    },

    verdicts: ({ rules }, _questions, judgments) => gradedVerdicts(graded, rules, judgments),
    contested({ part: id, label, ...response }, { question }, setup) {
      if (id === undefined || label === null) return null;
      const part = graded.partsOf({ ...response, score: null }, question, setup).find((one) => one.id === id);
      const scale = part && scaleOf(graded, part.item.scale, setup.rules);
      if (!part || !scale) return null;
      const mayImprove = scale.categories.some(({ value }) => numberOf(value, scale) > numberOf(label, scale));
      return { item: part.item, label, mayImprove };
    },
  };
}
