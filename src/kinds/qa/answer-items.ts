import { z } from 'zod';
import { compareCodePoints } from '../../evaluation/collections.js';
import { findInconsistencies } from './scoring/inconsistencies.js';
import { isCredited, itemsOf, labelsFor, takesClass } from './scoring/items.js';
import type { Scale } from '../../evaluation/judging.js';
import { itemKey } from '../../evaluation/keys.js';
import { placementsFor } from './list-classes/placements.js';
import { type Item, type Judgment, type Label, LABELS, type Unit } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { deriveVerdicts } from './scoring/verdicts.js';
import { LABEL_INSTRUCTIONS, LABEL_NAMES, UNIT_NAMES } from '../../outputs/judge-workbook/wording.js';
import { type ItemType, WrongValue } from '../item-type.js';
import { documentSchema, labelSchema, questionTypeSchema, shortText, unitSchema } from '../schemas.js';
import { labelTable } from './label-table.js';

const content = z.object({
  unit: unitSchema,
  document: z.string().nullable(),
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
    prefix: '',
    content,
    shown,
    value: z.object({ label: labelSchema, class: z.string().nullable() }),
    label: labelSchema,
    given: z.object({
      label: labelSchema.nullable().describe('Null takes my label back.'),
      class: shortText(1000).nullish(),
    }),
    example,
  },
  isDisputable: true,
  isAsked: () => true,

  itemsOf: (response, { type }, setup) => itemsOf(response, type, setup),
  identity: (item, { type }) => itemKey(item, type),
  textOf: ({ answer, passage }) => answer ?? passage ?? '',

  documentsOf: ({ document }) => (document === null ? [] : [document]),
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
    known: question.answers,
    unit: item.unit,
    answer: item.answer,
    passages: item.passage === null ? item.passages : [item.passage],
    document: documents.find(({ id }) => id === item.document) ?? null,
  }),

  table: labelTable,
  workbook: {
    instructions: LABEL_INSTRUCTIONS,
    rowOf: ({ document, answer, passage, passages }) => ({ document, answer, passage, passages, parts: [] }),
  },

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
  findInconsistencies,
  placementsFor(setup, question, items, decisions) {
    if (question.type !== 'list') return new Map();
    const isCredit = (label: Label): boolean => takesClass('list', label, setup.rules.credit);
    const credits = new Map([...decisions].filter(([, { label }]) => isCredit(label)));
    const remaining = items.filter((item) => credits.has(item) || !decisions.has(item));
    return placementsFor(setup, question, remaining, credits);
  },
  contested({ unit, label, ...response }, { question: { type } }, setup) {
    const item = itemsOf({ ...response, score: null }, type, setup).find(
      (one) => type === 'yesno' || one.unit === unit,
    );
    return item && unit !== null && label !== null ? { item, label } : null;
  },
};
