import { type BallotAnswer, choicesIn } from '../../evaluation/ballots.js';
import type { Language } from '../../evaluation/language.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { BallotRules, FormField } from '../kind.js';
import { KIND_PROBLEMS } from '../messages.js';
import { readVotes } from '../plain/read-votes.js';
import { both } from '../plain/score-sheet.js';
import { plan } from './plan.js';
import { type Choice, CHOICES, criteriaIn, criterionField, PROBLEM_FIELDS, swapped } from './votes.js';
import { criteriaOf, flagsOf } from './wording.js';

const OPTIONS = {
  a: both('A', 'A'),
  b: both('B', 'B'),
  both: both('Both', 'Les deux'),
  neither: both('Neither', 'Aucun'),
};
const OUTCOMES = {
  a: both('this run', 'ce run'),
  b: both('the other', 'l’autre'),
  both: both('both', 'les deux'),
  neither: both('neither', 'aucun'),
};
const CHOICE_WORDS = vocabulary<Choice>({
  a: 'first, left',
  b: 'second, right',
  both: 'les deux',
  neither: 'aucun, none',
});
/** An empty cell says that the judge was not asked. */
const NO_PROBLEM = 'none';

function problemsIn(row: Row): BallotAnswer[] {
  return PROBLEM_FIELDS.flatMap((field) => {
    const names = row
      .text(field)
      ?.replace(/^\[|"|\]$/g, '')
      .split(/[|,]/)
      .map((name) => name.trim());
    return names ? { field, choices: [...new Set(names)].filter((name) => name !== '' && name !== NO_PROBLEM) } : [];
  });
}

export const ballots: BallotRules = {
  columns: ['question', 'run_a', 'run_b', 'criterion', 'judge', 'choice'],
  isAsked: () => true,
  plan,

  form({ rules }, _question, responses) {
    const options = CHOICES.map((value) => ({ value, title: OPTIONS[value] }));
    const flags = flagsOf(rules);
    const problems = PROBLEM_FIELDS.map((key, at): FormField => ({
      key,
      title: both(`Problems of ${'AB'[at]}`, `Défauts de ${'AB'[at]}`),
      multiple: true,
      options: flags,
    }));
    return {
      facts: [],
      texts: responses.map((response, at) => ({
        title: at === 0 ? OPTIONS.a : OPTIONS.b,
        body: response?.answer ?? '',
      })),
      fields: [
        ...criteriaOf(rules).map(({ value, title }) => ({
          key: criterionField(value),
          title,
          multiple: false,
          options,
        })),
        ...(flags.length > 0 ? problems : []),
      ],
    };
  },

  describe(vote, place) {
    const ticked = choicesIn(vote, PROBLEM_FIELDS[place] ?? '') ?? [];
    const textIn = (language: Language): string =>
      [
        ...criteriaIn(vote).map(
          ({ criterion, choice }) => `${criterion} → ${OUTCOMES[place === 0 ? choice : swapped(choice)][language]}`,
        ),
        ...(ticked.length > 0 ? [`${both('problems', 'défauts')[language]} → ${ticked.join(', ')}`] : []),
      ].join(' · ');
    return both(textIn('en'), textIn('fr'));
  },

  read: (source, context) =>
    readVotes(source, context, {
      runs: ['run_a', 'run_b'],
      required: ['criterion', 'choice'],
      optional: PROBLEM_FIELDS,
      answersIn(row, [a, b]) {
        if (a === b)
          return row.report(
            KIND_PROBLEMS['wrong-column-value']('run_b', both('another run than run_a', 'un autre run que run_a')),
            'run_b',
          );
        const [criterion, choice] = [
          row.requiredId('criterion'),
          row.choice('choice', CHOICES, undefined, CHOICE_WORDS),
        ];
        return criterion === null || choice === null
          ? null
          : [{ field: criterionField(criterion), choices: [choice] }, ...problemsIn(row)];
      },
    }),

  write({ question, runs: [a, b], votes }, { rules }) {
    const pair = { question, run_a: a, run_b: b };
    if (votes.length === 0)
      return criteriaOf(rules).map(({ value }) => ({ ...pair, criterion: value, judge: '', choice: '' }));
    return votes.flatMap((vote) => {
      const problems = PROBLEM_FIELDS.map(
        (field) => [field, choicesIn(vote, field)?.toSorted().join('|').replace(/^$/, NO_PROBLEM)] as const,
      );
      return criteriaIn(vote).map(({ criterion, choice }) => ({
        ...pair,
        criterion,
        judge: vote.judge,
        choice,
        ...Object.fromEntries(problems),
      }));
    });
  },
};
