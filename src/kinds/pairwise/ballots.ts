import { distance } from 'fastest-levenshtein';
import { type BallotAnswer, choicesIn } from '../ballots/ballot.js';
import { compareCodePoints } from '../../evaluation/collections.js';
import { textKey } from '../../evaluation/keys.js';
import type { Language } from '../../evaluation/language.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { BallotRules, FormField } from '../ballots/rules.js';
import { KIND_PROBLEMS } from '../messages.js';
import { readVotes } from '../ballots/read-votes.js';
import { both } from '../plain/scores.js';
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

/** Spellings that differ by case or by a final mark are one criterion. Any that is not the task's is pointed out. */
function criterionReader(rules: TaskRules): (row: Row) => string | null {
  const keyOf = (name: string): string => textKey(name).replace(/[\s.?!:;]+$/, '');
  const own = criteriaOf(rules).map(({ value }) => value);
  const known = new Map(own.map((name) => [keyOf(name), name]));
  return (row) => {
    const name = row.requiredId('criterion');
    if (name === null) return null;
    const key = keyOf(name);
    if (!known.has(key)) {
      const meant = own.find((one) => key.length > 4 && distance(keyOf(one), key) === 1);
      const finding = meant
        ? KIND_PROBLEMS['misspelt-criterion'](name, meant)
        : KIND_PROBLEMS['other-criterion'](name, own);
      row.report(finding, 'criterion');
      known.set(key, name);
    }
    return known.get(key) ?? name;
  };
}

function fieldsOf(rules: TaskRules): FormField[] {
  const options = CHOICES.map((value) => ({ value, title: OPTIONS[value] }));
  const criteria = criteriaOf(rules).map(({ value, title }) => ({
    key: criterionField(value),
    title,
    multiple: false,
    options,
  }));
  const flags = flagsOf(rules);
  const problems = PROBLEM_FIELDS.map((key, at) => ({
    key,
    title: both(`Problems of ${'AB'[at]}`, `Défauts de ${'AB'[at]}`),
    multiple: true,
    options: flags,
  }));
  return flags.length > 0 ? [...criteria, ...problems] : criteria;
}

export const ballots: BallotRules = {
  columns: ['question', 'run_a', 'run_b', 'criterion', 'judge', 'choice'],
  isDisputable: false,
  fields: fieldsOf,
  multipleFields: PROBLEM_FIELDS,
  plan,

  form: ({ rules }, _question, responses) => ({
    facts: [],
    texts: responses.map((response, at) => ({ title: at === 0 ? OPTIONS.a : OPTIONS.b, body: response?.answer ?? '' })),
    fields: fieldsOf(rules),
  }),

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

  read(source, context) {
    const criterionIn = criterionReader(context.setup.rules);
    return readVotes(source, context, {
      runs: ['run_a', 'run_b'],
      required: ['criterion', 'choice'],
      optional: PROBLEM_FIELDS,
      answersIn(row, [a, b]) {
        if (a === b)
          return row.report(
            KIND_PROBLEMS['wrong-column-value']('run_b', both('another run than run_a', 'un autre run que run_a')),
            'run_b',
          );
        const criterion = criterionIn(row);
        const choice = row.choice('choice', CHOICES, undefined, CHOICE_WORDS);
        return criterion === null || choice === null
          ? null
          : [{ field: criterionField(criterion), choices: [choice] }, ...problemsIn(row)];
      },
    });
  },

  write({ question, runs: [a, b] }, answers, { rules }) {
    const pair = { question, run_a: a, run_b: b };
    if (!answers) return criteriaOf(rules).map(({ value }) => ({ ...pair, criterion: value, judge: '', choice: '' }));
    const problems = PROBLEM_FIELDS.map(
      (field) => [field, choicesIn({ answers }, field)?.toSorted().join('|').replace(/^$/, NO_PROBLEM)] as const,
    );
    return criteriaIn({ answers })
      .sort((one, other) => compareCodePoints(one.criterion, other.criterion))
      .map(({ criterion, choice }) => ({ ...pair, criterion, judge: '', choice, ...Object.fromEntries(problems) }));
  },
};
