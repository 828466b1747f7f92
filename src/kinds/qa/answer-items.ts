import { z } from 'zod';
import { keyTexts } from '../../evaluation/answer-groups.js';
import { compareCodePoints } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { type Label, LABELS, type Unit } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { LABEL_NAMES } from '../../outputs/workbook/wording.js';
import { type ItemType, WrongValue } from '../item-type.js';
import { documentSchema, labelSchema, questionTypeSchema, shortText, unitSchema } from '../schemas.js';
import { answerReading } from './answer-reading.js';
import { answerWorkbook, UNIT_NAMES } from './answer-workbook.js';
import { type Item, itemKey, type Judgment } from './item.js';
import { labelTable } from './label-table.js';
import { isCredited, itemsOf, labelsFor, takesClass } from './scoring/items.js';
import { deriveVerdicts } from './scoring/verdicts.js';

const content = z.object({
  document: z.string().nullable(),
  unit: unitSchema,
  answer: z.string().nullable(),
  passage: z.string().nullable(),
});

const shown = content.extend({
  passages: z.array(z.string()).describe('The passages that were given with this answer.'),
  passageItems: z.array(z.string()).describe('The ids of the passage items among them.'),
});
export type ShownAnswer = z.infer<typeof shown>;

const example = z
  .object({
    question: z.string(),
    type: questionTypeSchema,
    known: z.array(z.string()).describe('The known answers.'),
    unit: unitSchema,
    answer: z.string().nullable(),
    passages: z.array(z.string()),
    document: documentSchema.nullable(),
  })
  .meta({ id: 'PracticeContent' });
export type AnswerExample = z.infer<typeof example>;

const scaleOf = (unit: Unit, { credit }: TaskRules): Scale => ({
  id: unit,
  title: UNIT_NAMES[unit],
  categories: labelsFor(unit).map((value) => ({
    value,
    title: LABEL_NAMES[value],
    credited: isCredited(value, unit, credit),
  })),
});

/** Sorted, because the order in which runs gave them could tell the runs apart. */
const distinct = (texts: readonly string[]): string[] => [...new Set(texts)].sort(compareCodePoints);

/** Short answers and passages, each judged once however many runs gave it. */
export const answerItems: ItemType<Item, Pick<Judgment, 'label' | 'class'>, ShownAnswer> = {
  form: {
    id: 'answers',
    judging: 'labels',
    prefix: '',
    content,
    shown,
    value: z.object({ label: labelSchema, class: z.string().nullable() }),
    label: labelSchema,
    caseDetails: z.object({
      classes: z.array(z.string()).default([]).describe('The groups in which the question’s items are placed.'),
      classAnswers: z.array(z.array(z.string())).default([]).describe('The texts in each of these groups.'),
    }),
    given: z.object({
      label: labelSchema.nullable().describe('Null takes my label back.'),
      class: shortText(1000).nullish(),
      seen: z
        .array(z.string().max(10_000))
        .max(2000)
        .optional()
        .describe('For an adjudicator: the classes on my screen. A new class is refused if they have changed.'),
    }),
    example,
  },
  isDisputable: true,
  isAsked: ({ judging }) => judging.key !== 'only',
  // A list's score is a sum over all its ranks, and its items are put into classes together.
  typesJudgedWhole: ['list'],

  itemsOf: (response, { type }, setup) => itemsOf(response, type, setup),
  identity: (item, { type }) => itemKey(item, type),
  textOf: ({ answer, passage }) => answer ?? passage ?? '',

  documentsOf: ({ document }) => (document === null ? [] : [document]),
  documentNeeded: ({ document }) => document,
  show({ id, unit, document, answer, passage }, { responses }) {
    const given = passage === null ? responses : [];
    return {
      unit,
      document,
      answer,
      passage,
      passages: distinct(given.flatMap((response) => response.passage ?? [])),
      passageItems: distinct(given.flatMap(({ items }) => items.filter((other) => other !== id))),
    };
  },
  exampleOf: (item, question, documents): AnswerExample => ({
    question: question.text,
    type: question.type,
    known: keyTexts(question),
    unit: item.unit,
    answer: item.answer,
    passages: item.passage === null ? item.passages : [item.passage],
    document: documents.find(({ id }) => id === item.document) ?? null,
  }),
  reading: answerReading,

  table: labelTable,
  workbook: answerWorkbook,

  scales: (rules) => [scaleOf('answer', rules), scaleOf('passage', rules)],
  scalesOf: ({ unit }, rules) => [scaleOf(unit, rules)],
  categoriesOf: ({ unit }, { label }) => new Map([[unit, label]]),
  valueOfLabel: (label) => ({ label: label as Label, class: null }),
  async accept({ label, class: name }, item, { role, rules, question }) {
    if (label === null) return null;
    if (label === undefined || !LABELS.includes(label)) {
      throw new WrongValue({
        en: `Give one of these labels: ${LABELS.join(', ')}.`,
        fr: `Donnez l’un de ces jugements : ${LABELS.join(', ')}.`,
      });
    }
    if (!labelsFor(item.unit).includes(label)) {
      throw new WrongValue({
        en: 'A passage is either correct or incorrect.',
        fr: 'Un passage est soit correct, soit incorrect.',
      });
    }
    if (!takesClass(question.type, label, rules.credit)) return { label, class: null };
    // A judge who names no class gives the item one of its own. An adjudicator leaves it to be found.
    return { label, class: name ?? (role === 'judge' ? item[item.unit] : null) };
  },

  verdicts: deriveVerdicts,
  contested({ unit, label, ...response }, { question: { type } }, setup) {
    if (unit === null || label === null) return null;
    const verdict = { label, mayImprove: label !== 'correct' };
    if (response.nil) return { ...verdict, item: null };
    const item = itemsOf({ ...response, score: null }, type, setup).find(
      (one) => type === 'yesno' || one.unit === unit,
    );
    return item ? { ...verdict, item } : null;
  },
};
