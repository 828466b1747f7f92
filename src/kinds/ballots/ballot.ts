import type { JudgedQuestion } from '../../evaluation/judged-task.js';
import { type BaseItem, type BaseJudgment, currentJudgments } from '../../evaluation/judging.js';

/** What a judge chose in one field of a form. */
export interface BallotAnswer {
  field: string;
  choices: string[];
}

export interface Vote {
  judge: string;
  answers: BallotAnswer[];
  referred?: boolean;
  seconded?: boolean;
}

/** A form that judges fill in about one run's response to a question, or about two. */
export interface Ballot {
  question: string;
  /** In the order in which judges see them. */
  runs: string[];
  /** Each judge's latest. */
  votes: Vote[];
  /** An adjudicator's or an organizer's answers. They count in place of the votes. */
  decision?: BallotAnswer[];
  /** The task asks judges for it, so the votes that it lacks may still come. */
  planned?: true;
}

/** A question with the ballots on it. */
export interface BallotQuestion extends JudgedQuestion {
  ballots?: Ballot[];
}

export type BallotItem = Pick<Ballot, 'question' | 'runs'>;
export type BallotJudgment = BaseJudgment<BallotItem> & Pick<Vote, 'answers'>;

export const ballotKey = ({ question, runs }: BaseItem): string => JSON.stringify([question, runs]);

/** The planned ballots, and any other that has a vote. Their order depends on neither list's. */
export function ballotsOf(judgments: readonly BallotJudgment[], planned: readonly BaseItem[]): Ballot[] {
  const current = currentJudgments(judgments, ballotKey);
  const items = new Map([...planned, ...judgments.map(({ item }) => item)].map((item) => [ballotKey(item), item]));
  const asked = new Set(planned.map(ballotKey));
  return [...items.keys()].sort().map((key) => {
    const { question, runs } = items.get(key) as BallotItem;
    const { byJudge = [], adjudicated, given } = current.get(key) ?? {};
    const votes = [...byJudge]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([judge, { answers, referred, seconded }]): Vote => ({
        judge,
        answers,
        ...(referred && { referred }),
        ...(seconded && { seconded }),
      }));
    const decision = (adjudicated ?? given)?.answers;
    return { question, runs, votes, ...(decision && { decision }), ...(asked.has(key) && { planned: true }) };
  });
}

export function judgmentsOf({ question, runs, votes, decision }: Ballot): BallotJudgment[] {
  const item = { question, runs };
  const byJudges = votes.map((vote): BallotJudgment => ({ ...vote, item, role: 'judge' }));
  return decision ? [...byJudges, { item, judge: null, role: 'adjudicator', answers: decision }] : byJudges;
}

export function countedVotes({ votes, decision }: Ballot): Vote[] {
  return decision ? [{ judge: '', answers: decision }] : votes;
}

export function choicesIn({ answers }: Pick<Vote, 'answers'>, field: string): string[] | undefined {
  return answers.find((answer) => answer.field === field)?.choices;
}

/** The later answers replace the earlier ones on their own fields only. */
export function mergeAnswers(earlier: readonly BallotAnswer[], later: readonly BallotAnswer[]): BallotAnswer[] {
  return [...earlier.filter(({ field }) => !later.some((one) => one.field === field)), ...later];
}
