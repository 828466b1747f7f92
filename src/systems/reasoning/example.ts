/** A worked example. CoT shows its reasoning, Act its actions, and ReAct its thoughts and actions. */
export interface Example {
  question: string;
  steps: { thought: string; action: string; observation: string }[];
  /** The thought before `Finish`. */
  conclusion: string;
  /** From memory, without the documents. */
  reasoning: string;
  answer: string;
}

export interface Examples {
  questions: Example[];
  claims: Example[];
}
