/** What a judge chose in one field of a form. */
export interface BallotAnswer {
  field: string;
  choices: string[];
}

export interface Vote {
  judge: string;
  answers: BallotAnswer[];
  referred?: boolean;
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
}

export function countedVotes({ votes, decision }: Ballot): Vote[] {
  return decision ? [{ judge: '', answers: decision }] : votes;
}

export function choicesIn({ answers }: Vote, field: string): string[] | undefined {
  return answers.find((answer) => answer.field === field)?.choices;
}

/** The later answers replace the earlier ones on their own fields only. */
export function mergeAnswers(earlier: readonly BallotAnswer[], later: readonly BallotAnswer[]): BallotAnswer[] {
  return [...earlier.filter(({ field }) => !later.some((one) => one.field === field)), ...later];
}
