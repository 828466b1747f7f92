/** What a judge chose in one field of a form. */
export interface BallotAnswer {
  field: string;
  choices: string[];
}

export interface Vote {
  judge: string;
  answers: BallotAnswer[];
}

/** A form that judges fill in about one run's response to a question, or about two. No verdict is drawn from it. */
export interface Ballot {
  question: string;
  /** In the order in which judges see them. */
  runs: string[];
  /** Each judge's latest. */
  votes: Vote[];
}

export function choicesIn({ answers }: Vote, field: string): string[] | undefined {
  return answers.find((answer) => answer.field === field)?.choices;
}

/** The later answers replace the earlier ones on their own fields only. */
export function mergeAnswers(earlier: readonly BallotAnswer[], later: readonly BallotAnswer[]): BallotAnswer[] {
  return [...earlier.filter(({ field }) => !later.some((one) => one.field === field)), ...later];
}
