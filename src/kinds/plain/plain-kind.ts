import { z } from 'zod';
import { groupBy } from '../../evaluation/collections.js';
import type { JudgedResponse, JudgedRun, JudgedTask } from '../../evaluation/judged-task.js';
import { both, type Localized } from '../../evaluation/language.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import { defaultRules, type Settings, type TaskRules, type TaskSetup } from '../../evaluation/rules.js';
import type { Notice, RunInput, ScoringInput } from '../../evaluation/scores.js';
import { TRACE_COLUMN } from '../../evaluation/trace.js';
import { type QuestionForm, readQuestions } from '../../formats/questions.js';
import { ballotItems } from '../ballots/ballot-items.js';
import { type BallotJudgment, type BallotQuestion, ballotsOf } from '../ballots/ballot.js';
import type { BallotRules } from '../ballots/rules.js';
import { setupFromVotes } from '../ballots/vote-table.js';
import { cells, columnsOf, freeText } from '../fields.js';
import type { TaskKind } from '../kind.js';
import { KIND_PROBLEMS } from '../messages.js';
import { BALLOT_RULES, UNJUDGED_RULES } from '../rules.js';
import { QUESTION_COLUMN, RANK_COLUMN } from '../run-lines.js';
import { type AnswerForm, checkAnswers } from './check-answers.js';
import { plainResults } from './results.js';
import { type ResponseScoring, throughResponses, type ValueScoring } from './values.js';

/** What a response is worth, as far as the key alone can say. */
export interface Assessment extends Pick<JudgedResponse, 'figures'> {
  right?: boolean;
}

type Described = Pick<TaskKind, 'id' | 'title' | 'summary'>;
type Optional = Partial<
  Pick<TaskKind, 'settings' | 'presets' | 'faultOf' | 'questionTables' | 'blank' | 'comparesRuns'>
>;

interface PlainKind extends Described, Optional {
  ballots?: BallotRules;
  /** The name of its own judging form in the UI. By default, judges get the ballots' form. */
  formId?: string;
  defaults?: { ranks?: number; judges?: number };
  /** False where only judges score the runs. */
  takesKey?: boolean;
  /** Whether every question must have a right answer. */
  needsKey?: boolean;
  /** A question's further columns, made with `cells` or `freeText`. */
  columns?: z.ZodRawShape;
  questions?: Pick<QuestionForm, 'dialects' | 'synonyms'>;
  /** What is wrong with the questions together. They are taken all the same, since the editor adds them one by one. */
  notices?: (questions: readonly Question[]) => Notice[];
  /** What the column `answer` of a run holds. */
  answer: Localized;
  /** A run's further columns. */
  extras?: z.ZodRawShape;
  run?: Omit<AnswerForm, 'extras'>;
  samples: (setup: TaskSetup) => string[];
  assess?: (response: RunResponse, question: Question, setup: TaskSetup) => Assessment;
}

/** A kind whose tasks are large gives values of its own, which are smaller and quicker to score. */
type Scoring = ResponseScoring | { fromValues: ValueScoring };

// A task may have a million responses, which share these.
const RIGHT = { answer: { label: 'correct' } } as const;
const WRONG = { answer: { label: 'incorrect' } } as const;
const NOT_ASSESSED = {};

function judgeBy(assess: PlainKind['assess'], input: ScoringInput<BallotJudgment>): JudgedTask<BallotQuestion> {
  const { setup, questions, runs, judgments, planned = [] } = input;
  const counted = questions.filter(({ withdrawn }) => withdrawn === null);
  const ballotsOn = groupBy(ballotsOf(judgments, planned), ({ question }) => question);
  const judge = (response: RunResponse, question: Question): JudgedResponse => {
    const { right, figures } = assess?.(response, question, setup) ?? {};
    const units = right === undefined ? NOT_ASSESSED : right ? RIGHT : WRONG;
    return figures ? { response, units, figures } : { response, units };
  };
  const placeOf = new Map(counted.map(({ id }, place) => [id, place]));
  const judgeRun = ({ id, later, responses }: RunInput): JudgedRun => {
    const given = new Array<JudgedResponse[] | undefined>(counted.length);
    for (const response of responses) {
      const place = placeOf.get(response.question);
      if (place === undefined || response.rank > setup.rules.maxAnswers.factual) continue;
      const judged = judge(response, counted[place] as Question);
      const earlier = given[place];
      if (earlier) earlier.push(judged);
      else given[place] = [judged];
    }
    const byQuestion = new Map<string, JudgedResponse[]>();
    counted.forEach((question, place) => {
      const own = given[place] ?? [];
      byQuestion.set(question.id, own.length > 1 ? own.sort((a, b) => a.response.rank - b.response.rank) : own);
    });
    return { id, later, byQuestion };
  };
  return {
    questions: counted.map((question) => ({ question, ballots: ballotsOn.get(question.id) ?? [] })),
    runs: runs.map(judgeRun),
  };
}

const KEY_MEANING = both(
  'The right answers. Runs are scored against them, and teams never get them.',
  'Les bonnes réponses. Les runs sont notés d’après elles, et les équipes ne les reçoivent jamais.',
);

/** The first column of a question that its kind's schema refuses. */
function wrongColumn(schema: z.ZodObject, { id, answers, tags }: Question): ReturnType<TaskKind['faultOf']> {
  const refused = schema.safeParse({ ...tags, answers }).error?.issues[0]?.path[0];
  const column = refused && columnsOf(schema).find(({ name }) => name === refused);
  if (!column) return null;
  const finding =
    column.name === 'answers'
      ? KIND_PROBLEMS['missing-reference'](id)
      : KIND_PROBLEMS['wrong-column-value'](column.name, column.meaning);
  return { ...finding, column: column.name };
}

/** A kind whose questions have no type, and whose runs give answers alone. */
export function plainKind({
  defaults = {},
  questions,
  notices,
  answer,
  takesKey = true,
  needsKey = false,
  columns = {},
  extras = {},
  run,
  samples,
  assess,
  ...own
}: PlainKind & Scoring): TaskKind {
  const { ranks = 1, judges = 1 } = defaults;
  const { settings = z.object({}) } = own;
  const key = z.array(z.string()).min(needsKey ? 1 : 0);
  const question = z.object({ ...columns, ...(takesKey && { answers: cells(key, { meaning: KEY_MEANING }) }) });
  const faultOf: TaskKind['faultOf'] = (one, rules) => wrongColumn(question, one) ?? own.faultOf?.(one, rules) ?? null;
  // A column that the reader is not told of may hold any JSON, as options do.
  const textColumns = columnsOf(z.object(columns)).flatMap(({ name, listsOptions }) => (listsOptions ? [] : name));
  const response = z.object({
    question: QUESTION_COLUMN,
    ...(ranks > 1 && { rank: RANK_COLUMN }),
    answer: freeText(answer.en, answer.fr),
    ...extras,
  });
  const kept = [...new Set([...Object.keys(extras), TRACE_COLUMN])];
  const { valueOf, score, tables } = 'fromValues' in own ? own.fromValues : throughResponses(own);
  return {
    presets: [],
    ...own,
    valueOf,
    score,
    tables,
    rules: own.ballots ? BALLOT_RULES : UNJUDGED_RULES,
    settings,
    questionTypes: ['factual'],
    countedTypes: [],
    question,
    faultOf,
    defaultRules(): TaskRules {
      const rules = defaultRules(false);
      const maxAnswers = { ...rules.maxAnswers, factual: ranks };
      return { ...rules, maxAnswers, judging: { ...rules.judging, judges }, settings: settings.parse({}) as Settings };
    },
    async readQuestions(source, { language, rules, mayLackKey }) {
      const read = await readQuestions(source, language, {
        ...questions,
        columns: textColumns,
        faultOf: (one) => (mayLackKey ? own.faultOf : faultOf)?.(one, rules) ?? null,
      });
      if (mayLackKey) return read;
      const counted = read.questions.filter(({ withdrawn }) => withdrawn === null);
      const place = { file: source.name, line: null, column: null, severity: 'warning' } as const;
      const warnings = (notices?.(counted) ?? []).map(({ code, message }) => ({ ...place, code, message }));
      return { ...read, problems: [...read.problems, ...warnings] };
    },
    response: () => response,
    checkRun: (source, context) => checkAnswers(source, context, { ...run, extras: kept }),
    sampleRun(setup) {
      const isRanked = setup.rules.maxAnswers.factual > 1;
      const lines = samples(setup).map((text, at) =>
        [`SAMPLE-${isRanked ? 1 : at + 1}`, isRanked ? at + 1 : 1, text].join('\t'),
      );
      return `${['question\trank\tanswer', ...lines].join('\n')}\n`;
    },
    setupFromFiles: own.ballots && setupFromVotes(own.ballots),
    itemType: own.ballots && { ...ballotItems(own.ballots), formId: own.formId },
    results: plainResults(own.ballots),
    judge: (input: ScoringInput<BallotJudgment>) => judgeBy(assess, input),
  };
}
