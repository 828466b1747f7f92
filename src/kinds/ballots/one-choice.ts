import type { JudgedRun } from '../../evaluation/judged-task.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { TABLE_PROBLEMS } from '../../formats/messages/table.js';
import { both } from '../plain/scores.js';
import { ballotLabel } from './ballot-items.js';
import { type BallotQuestion, choicesIn } from './ballot.js';
import { readVotes } from './read-votes.js';
import type { BallotForm, BallotRules, FormField } from './rules.js';

type Field = Omit<FormField, 'multiple'>;

/** For ballots on which judges choose one option about one run's response: their table, their words, their verdict. */
export function oneChoice(
  key: string,
  fieldOf: (rules: TaskRules) => Omit<Field, 'key'>,
): Omit<BallotRules, 'plan' | 'form'> {
  return {
    columns: ['question', 'run', 'judge', key],
    isDisputable: true,
    fields: (rules) => [{ ...fieldOf(rules), key, multiple: false }],

    describe(vote, _place, { rules }) {
      const chosen = choicesIn(vote, key)?.[0] ?? '';
      return fieldOf(rules).options.find(({ value }) => value === chosen)?.title ?? both(chosen, chosen);
    },

    read(source, context) {
      const known = fieldOf(context.setup.rules).options.map(({ value }) => value);
      return readVotes(source, context, {
        runs: ['run'],
        required: [key],
        answersIn(row) {
          const chosen = row.requiredId(key);
          if (chosen === null) return null;
          if (known.length === 0 || known.includes(chosen)) return [{ field: key, choices: [chosen] }];
          return row.report(TABLE_PROBLEMS['invalid-choice'](chosen, known), key);
        },
      });
    },

    write: ({ question, runs: [run] }, answers) => [
      { question, run, judge: '', [key]: answers?.[0]?.choices[0] ?? '' },
    ],
  };
}

/** Judges choose one option for every response. `texts` is what they read. */
export function judgeEachResponse(
  field: Field,
  texts: (question: Question, response: RunResponse | undefined) => BallotForm['texts'],
): BallotRules {
  return {
    ...oneChoice(field.key, () => field),
    plan({ questions, runs }) {
      const asked = new Set(questions.filter(({ withdrawn }) => withdrawn === null).map(({ id }) => id));
      return runs.flatMap(({ id, responses }) =>
        responses
          .filter(({ question, rank }) => rank === 1 && asked.has(question))
          .map(({ question }) => ({ question, runs: [id] })),
      );
    },
    form: (_setup, question, [response]) => ({
      facts: [],
      texts: texts(question, response),
      fields: [{ ...field, multiple: false }],
    }),
  };
}

/** The option that stands on a run's response to a question. Null while it is awaited or disputed. */
export function choiceOn(rules: BallotRules, judged: BallotQuestion, run: JudgedRun, task: TaskRules): string | null {
  const ballot = judged.ballots?.find(({ runs }) => runs[0] === run.id);
  return ballot ? ballotLabel(rules, ballot, task) : null;
}
