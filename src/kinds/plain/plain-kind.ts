import { groupBy } from '../../evaluation/collections.js';
import type { JudgedResponse, JudgedTask } from '../../evaluation/judged-task.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import { defaultRules, type Settings, type TaskRules, type TaskSetup } from '../../evaluation/rules.js';
import type { Notice, ScoringInput } from '../../evaluation/scores.js';
import { type QuestionForm, readQuestions } from '../../formats/questions.js';
import type { Column, TaskKind } from '../kind.js';
import { type BallotJudgment, type BallotQuestion, ballotsOf } from '../ballots/ballot.js';
import { ballotItems } from '../ballots/ballot-items.js';
import { setupFromVotes } from '../ballots/vote-table.js';
import { type AnswerForm, checkAnswers } from './check-answers.js';
import { ballotResults } from '../ballots/results.js';
import { plainResults } from './results.js';

/** What a response is worth, as far as the key alone can say. */
export interface Assessment extends Pick<JudgedResponse, 'figures'> {
  right?: boolean;
}

type Described = Pick<TaskKind, 'id' | 'title' | 'summary' | 'score' | 'tables'>;

interface PlainKind
  extends
    Described,
    Partial<
      Pick<
        TaskKind,
        | 'settings'
        | 'presets'
        | 'questionColumns'
        | 'faultOf'
        | 'ballots'
        | 'build'
        | 'withConditions'
        | 'withConcepts'
        | 'imageColumn'
      >
    > {
  defaults?: { ranks?: number; judges?: number; settings?: Settings };
  questions?: Pick<QuestionForm, 'dialects' | 'synonyms'>;
  /** What is wrong with the questions together. They are taken all the same, since the editor adds them one by one. */
  notices?: (questions: readonly Question[]) => Notice[];
  answer: Column['meaning'];
  extras?: readonly Column[];
  run?: Omit<AnswerForm, 'extras'>;
  samples: (setup: TaskSetup) => string[];
  assess?: (response: RunResponse, question: Question, setup: TaskSetup) => Assessment;
}

function judgeBy(assess: PlainKind['assess'], input: ScoringInput<BallotJudgment>): JudgedTask<BallotQuestion> {
  const { setup, questions, runs, judgments, planned = [] } = input;
  const counted = questions.filter(({ withdrawn }) => withdrawn === null);
  const ballotsOn = groupBy(ballotsOf(judgments, planned), ({ question }) => question);
  const judge = (response: RunResponse, question: Question): JudgedResponse => {
    const { right, figures } = assess?.(response, question, setup) ?? {};
    const answer = { label: right ? ('correct' as const) : ('incorrect' as const) };
    return { response, units: right === undefined ? {} : { answer }, ...(figures && { figures }) };
  };
  return {
    questions: counted.map((question) => ({
      question,
      ballots: ballotsOn.get(question.id) ?? [],
    })),
    runs: runs.map(({ id, later, responses }) => {
      const given = groupBy(
        responses.filter(({ rank }) => rank <= setup.rules.maxAnswers.factual),
        ({ question }) => question,
      );
      const sorted = (question: Question): RunResponse[] =>
        (given.get(question.id) ?? []).sort((a, b) => a.rank - b.rank);
      return {
        id,
        later,
        byQuestion: new Map(counted.map((one) => [one.id, sorted(one).map((response) => judge(response, one))])),
      };
    }),
  };
}

/** A kind whose questions have no type, and whose runs give answers alone. */
export function plainKind({
  defaults = {},
  questions,
  notices,
  answer,
  extras = [],
  run,
  samples,
  assess,
  ...own
}: PlainKind): TaskKind {
  const { ranks = 1, judges = 1, settings = {} } = defaults;
  const { questionColumns = [], faultOf = (): null => null } = own;
  const rank = { name: 'rank', meaning: { en: 'From 1, best first.', fr: 'À partir de 1, la meilleure d’abord.' } };
  return {
    settings: [],
    presets: [],
    ...own,
    questionColumns,
    faultOf,
    isLabelled: false,
    defaultRules(): TaskRules {
      const rules = defaultRules(false);
      const maxAnswers = { ...rules.maxAnswers, factual: ranks };
      return { ...rules, maxAnswers, judging: { ...rules.judging, judges }, settings: structuredClone(settings) };
    },
    async readQuestions(source, { language, rules }) {
      const columns = questionColumns.map(({ name }) => name);
      const read = await readQuestions(source, language, {
        ...questions,
        columns,
        faultOf: (one) => faultOf(one, rules),
      });
      const counted = read.questions.filter(({ withdrawn }) => withdrawn === null);
      const place = { file: source.name, line: null, column: null, severity: 'warning' } as const;
      const warnings = (notices?.(counted) ?? []).map(({ code, message }) => ({ ...place, code, message }));
      return { ...read, problems: [...read.problems, ...warnings] };
    },
    runColumns: [
      { name: 'question', meaning: { en: 'The question’s id.', fr: 'L’identifiant de la question.' } },
      ...(ranks > 1 ? [rank] : []),
      { name: 'answer', meaning: answer },
      ...extras,
    ],
    checkRun: (source, context) => checkAnswers(source, context, { ...run, extras: extras.map(({ name }) => name) }),
    sampleRun(setup) {
      const isRanked = setup.rules.maxAnswers.factual > 1;
      const lines = samples(setup).map((text, at) =>
        [`SAMPLE-${isRanked ? 1 : at + 1}`, isRanked ? at + 1 : 1, text].join('\t'),
      );
      return `${['question\trank\tanswer', ...lines].join('\n')}\n`;
    },
    setupFromFiles: own.ballots && setupFromVotes(own.ballots),
    itemType: own.ballots && ballotItems(own.ballots),
    results: own.ballots ? ballotResults(own.ballots) : plainResults(),
    judge: (input: ScoringInput<BallotJudgment>) => judgeBy(assess, input),
  };
}
