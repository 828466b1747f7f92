import { z } from 'zod';
import {
  type BaseVerdict,
  CATEGORY_SEPARATOR,
  type CurrentJudgments,
  currentJudgments,
  mostFrequent,
  NO_VERDICT,
  type Scale,
  verdictOf,
} from '../../evaluation/judging.js';
import { both } from '../../evaluation/language.js';
import type { RunResponse } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { type ItemContext, type ItemForm, type ItemReading, type ItemType, WrongValue } from '../item-type.js';
import { ballotWorkbook } from './ballot-workbook.js';
import {
  type Ballot,
  type BallotAnswer,
  type BallotItem,
  type BallotJudgment,
  ballotKey,
  type BallotQuestion,
  judgmentsOf,
  mergeAnswers,
  type Vote,
} from './ballot.js';
import { type BallotForm, type BallotRules, type FormField, formSchema } from './rules.js';
import { voteTable } from './vote-table.js';

type BallotValue = Pick<Vote, 'answers'>;

const answers = z
  .array(z.strictObject({ field: z.string().max(400), choices: z.array(z.string().max(400)).max(500) }))
  .max(1000);

const BALLOT_FORM: ItemForm = {
  id: 'ballots',
  judging: 'ballots',
  prefix: 'Ballot',
  content: z.object({}),
  shown: formSchema,
  value: z.object({ answers }),
  label: z.string().max(4000),
  given: z.object({ answers: answers.nullable().describe('Null takes my vote back.') }),
  example: formSchema.extend({ question: z.string() }).meta({ id: 'BallotPracticeContent' }),
  caseDetails: z.object({}),
};

const BALLOT_READING: ItemReading<BallotForm & { question: string }> = {
  instructions: () => [],
  partsOf({ question, facts, texts }) {
    const parts = [...facts, ...texts].map(({ title, body }) => ({ title, text: body }));
    return [{ title: both('Question', 'Question'), text: question }, ...parts];
  },
};

const asScales = (fields: readonly FormField[]): Scale[] =>
  fields
    .filter(({ multiple }) => !multiple)
    .map(({ key, title, options }) => ({ id: key, title, categories: options }));

/** In the form's order, and complete. */
function checkedAnswers(fields: readonly FormField[], given: readonly BallotAnswer[]): BallotAnswer[] {
  const wrongAt = (key: string): WrongValue =>
    new WrongValue({
      en: `The vote does not fit the ballot at "${key}". If the task’s settings have changed, load the ballot again.`,
      fr: `Le vote ne correspond pas au bulletin pour « ${key} ». Si les réglages de la tâche ont changé, rechargez le bulletin.`,
    });
  const stray = given.find(
    ({ field }, at) => !fields.some(({ key }) => key === field) || given.findIndex((one) => one.field === field) < at,
  );
  if (stray) throw wrongAt(stray.field);
  return fields.map(({ key, multiple, options }) => {
    const chosen = new Set(given.find(({ field }) => field === key)?.choices);
    const choices = options.map(({ value }) => value).filter((value) => chosen.has(value));
    if (choices.length < chosen.size || (!multiple && choices.length !== 1)) throw wrongAt(key);
    return { field: key, choices };
  });
}

function responsesOf({ runs }: BallotItem, { responses }: ItemContext): (RunResponse | undefined)[] {
  return runs.map((id) => responses.find(({ run }) => run === id));
}

function categoriesOf(ballots: BallotRules, { answers: given }: BallotValue): Map<string, string> {
  const single = given.filter(({ field }) => !ballots.multipleFields?.includes(field));
  return new Map(single.map(({ field, choices }) => [field, choices[0] ?? '']));
}

function verdictOn(
  ballots: BallotRules,
  current: CurrentJudgments<BallotJudgment> | undefined,
  rules: TaskRules,
): BaseVerdict & Partial<BallotValue> {
  if (!current) return NO_VERDICT;
  const { judges, resolve } = rules.judging;
  const decision = current.adjudicated ?? current.given;
  if (!ballots.isDisputable && !decision) {
    return current.byJudge.size < judges ? NO_VERDICT : { ...NO_VERDICT, state: 'settled' };
  }
  const labelOf = (value: BallotValue): string => {
    const categories = categoriesOf(ballots, value);
    const inOrder = asScales(ballots.fields(rules)).map(({ id }) => categories.get(id) ?? '');
    return inOrder.join(CATEGORY_SEPARATOR);
  };
  const verdict = verdictOf(current, judges, labelOf, resolve === 'majority' ? mostFrequent : () => null);
  const winner = decision ?? [...current.byJudge.values()].find((one) => labelOf(one) === verdict.label);
  return { ...verdict, answers: winner?.answers };
}

/** A ballot's verdict: for a form with one field, the choice on which its judges agree, or the adjudicator's. */
export function ballotLabel(ballots: BallotRules, ballot: Ballot, rules: TaskRules): string | null {
  return verdictOn(ballots, currentJudgments(judgmentsOf(ballot), ballotKey).get(ballotKey(ballot)), rules).label;
}

/** Items that judges settle by filling in a form about one run's response, or about several. */
export function ballotItems(ballots: BallotRules): ItemType<BallotItem, BallotValue, BallotForm> {
  return {
    form: BALLOT_FORM,
    isDisputable: ballots.isDisputable,
    isAsked: (rules) => ballots.isAsked?.(rules) ?? true,
    typesJudgedWhole: [],

    plan: ballots.plan,
    identity: ballotKey,
    textOf: () => '',

    documentsOf: (item, context) => ballots.cited?.(context.question, responsesOf(item, context)) ?? [],
    show(item, context, documents) {
      const responses = responsesOf(item, context);
      if (responses.every((response) => response === undefined)) return null;
      const byId = new Map(documents.map((document) => [document.id, document]));
      return ballots.form(context.setup, context.question, responses, byId);
    },
    exampleOf: ({ facts, texts, fields }, question) => ({ question: question.text, facts, texts, fields }),
    reading: BALLOT_READING,

    table: voteTable(ballots),
    workbook: ballotWorkbook,

    scales: (rules) => asScales(ballots.fields(rules)),
    scalesOf: ({ fields }) => asScales(fields),
    categoriesOf: (_item, value) => categoriesOf(ballots, value),
    valueOfLabel(label, rules) {
      const categories = label.split(CATEGORY_SEPARATOR);
      const scales = asScales(ballots.fields(rules));
      return { answers: scales.map(({ id }, at) => ({ field: id, choices: categories.slice(at, at + 1) })) };
    },
    async accept(given, _item, context) {
      if (given.answers === null) return null;
      const form = await context.shown();
      // The ballot is no longer asked for: the vote is kept as it came, and counts for nothing.
      return { answers: form ? checkedAnswers(form.fields, given.answers ?? []) : (given.answers ?? []) };
    },
    merge: (earlier, later) => ({ answers: mergeAnswers(earlier.answers, later.answers) }),

    verdicts({ rules }, _questions, judgments) {
      const current = currentJudgments(judgments, ballotKey);
      return { of: (item) => verdictOn(ballots, current.get(ballotKey(item)), rules) };
    },
    contested({ run, rank, unit }, published: BallotQuestion, { rules }) {
      if (unit !== null || rank !== 1) return null;
      const ballot = published.ballots?.find(({ runs }) => runs.includes(run));
      const label = ballot && ballots.isDisputable ? ballotLabel(ballots, ballot, rules) : null;
      return ballot && label !== null ? { item: ballot, label, mayImprove: true } : null;
    },
  };
}
