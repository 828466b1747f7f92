import type { Scale } from '../../evaluation/judging.js';
import { textKey } from '../../evaluation/keys.js';
import { both, type Localized } from '../../evaluation/language.js';

// The rules form imports this file, so that it refuses what the server would.

export const MOST_CRITERIA = 20;
export const MOST_OPTIONS = 11;
export const LONGEST_NAME = 60;
export const LONGEST_QUESTION = 300;
export const LARGEST_NUMBER = 1000;

export type Option = {
  /** A higher one is better. */
  number: number;
  /** Without it, judges read the number. */
  name?: string;
};

export type Criterion = {
  name: string;
  /** Without it, judges read the name. */
  question?: string;
  /** By rising number. */
  options: Option[];
  /** Judges whose options are more steps apart than this are in dispute. */
  tolerance: number;
};

export const DEFAULT_TOLERANCE = 1;

export const optionsFrom = (lowest: number, highest: number): Option[] =>
  Array.from({ length: highest - lowest + 1 }, (_, step) => ({ number: lowest + step }));

export const DEFAULT_CRITERION: Criterion = {
  name: 'quality',
  options: optionsFrom(1, 5),
  tolerance: DEFAULT_TOLERANCE,
};

export type Ends = [lowest: number, highest: number];

export const endsOf = ({ options }: Criterion): Ends => [options[0]?.number ?? 0, options.at(-1)?.number ?? 0];

export const haveSameEnds = (criteria: readonly Criterion[]): boolean =>
  new Set(criteria.map((criterion) => endsOf(criterion).join())).size <= 1;

function questionOf(criterion: Criterion): Localized {
  const { name, question, options } = criterion;
  if (question) return both(question, question);
  const title = name === DEFAULT_CRITERION.name ? both('Quality', 'Qualité') : both(name, name);
  if (options.every((option) => option.name)) return title;
  const [lowest, highest] = endsOf(criterion);
  return both(
    `${title.en}, from ${lowest} (worst) to ${highest} (best)`,
    `${title.fr}, de ${lowest} (le pire) à ${highest} (le mieux)`,
  );
}

/** A grade is an option's number, so an option can be renamed after judges have chosen it. */
export function scaleOf(criterion: Criterion): Scale {
  return {
    id: criterion.name,
    title: questionOf(criterion),
    categories: criterion.options.map(({ number, name = String(number) }) => ({
      value: String(number),
      title: both(name, name),
      number,
    })),
  };
}

/** One line, for a log. */
export function criteriaText(criteria: readonly Criterion[]): string {
  const texts = criteria.map(({ name, question, options, tolerance }) => {
    const scale = options.map((option) => [option.number, option.name ?? []].flat().join(' = ')).join(', ');
    return `${name}${question ? ` “${question}”` : ''} [${scale}] ±${tolerance}`;
  });
  return texts.join('; ');
}

export const EXPECTED = {
  criteria: both(`a list of 1 to ${MOST_CRITERIA} criteria`, `une liste de 1 à ${MOST_CRITERIA} critères`),
  name: both(
    `a name of at most ${LONGEST_NAME} characters, that no other criterion has`,
    `un nom d’au plus ${LONGEST_NAME} caractères, qu’aucun autre critère ne porte`,
  ),
  question: both(
    `a line of at most ${LONGEST_QUESTION} characters, that no other criterion has`,
    `une ligne d’au plus ${LONGEST_QUESTION} caractères, propre à ce critère`,
  ),
  options: both(
    `2 to ${MOST_OPTIONS} options, such as 1..5 or { 0: no, 1: yes }`,
    `de 2 à ${MOST_OPTIONS} options, par exemple 1..5 ou { 0: non, 1: oui }`,
  ),
  number: both(
    `a number from -${LARGEST_NUMBER} to ${LARGEST_NUMBER}, with two decimals at most, that no other option has`,
    `un nombre de -${LARGEST_NUMBER} à ${LARGEST_NUMBER}, à deux décimales au plus, qu’aucune autre option ne porte`,
  ),
  optionName: both(
    `a name of at most ${LONGEST_NAME} characters, that no other option has, and that is not another number`,
    `un nom d’au plus ${LONGEST_NAME} caractères, qu’aucune autre option ne porte, et qui ne soit pas un autre nombre`,
  ),
  tolerance: both(
    `a whole number of steps, from 0 to ${MOST_OPTIONS - 1}`,
    `un nombre entier d’échelons, de 0 à ${MOST_OPTIONS - 1}`,
  ),
};

export interface Fault {
  path: (string | number)[];
  expected: Localized;
}

const isLine = (text: string, longest: number): boolean => text.length <= longest && !/[\p{Cc}\p{Cs}]/u.test(text);

const isAmong = (text: string, others: readonly (string | undefined)[]): boolean =>
  others.some((other) => other !== undefined && textKey(other) === textKey(text));

/** A table of judgments gives a name or a number, so a name must not read as a number other than its own. */
function isOptionName({ number, name }: Option, earlier: readonly Option[]): boolean {
  if (name === undefined) return true;
  const asNumber = Number(name.replace(',', '.'));
  const names = earlier.map((option) => option.name);
  return isLine(name, LONGEST_NAME) && !isAmong(name, names) && (Number.isNaN(asNumber) || asNumber === number);
}

function isOptionNumber({ number }: Option, earlier: readonly Option[]): boolean {
  const isPlain = Math.abs(number) <= LARGEST_NUMBER && Number(number.toFixed(2)) === number;
  return isPlain && earlier.every((option) => option.number !== number);
}

const unless = (isRight: boolean, expected: Localized, ...path: Fault['path']): Fault[] =>
  isRight ? [] : [{ path, expected }];

function faultsOfOptions(options: readonly Option[]): Fault[] {
  if (options.length < 2 || options.length > MOST_OPTIONS) return [{ path: ['options'], expected: EXPECTED.options }];
  return options.flatMap((option, at) => [
    ...unless(isOptionNumber(option, options.slice(0, at)), EXPECTED.number, 'options', at, 'number'),
    ...unless(isOptionName(option, options.slice(0, at)), EXPECTED.optionName, 'options', at, 'name'),
  ]);
}

function faultsOfCriterion({ name, question, options, tolerance }: Criterion, earlier: readonly Criterion[]): Fault[] {
  const names = earlier.map((one) => one.name);
  const questions = earlier.map((one) => one.question);
  const isName = name !== '' && isLine(name, LONGEST_NAME) && !isAmong(name, names);
  const isQuestion = question === undefined || (isLine(question, LONGEST_QUESTION) && !isAmong(question, questions));
  const isTolerance = Number.isInteger(tolerance) && tolerance >= 0 && tolerance < MOST_OPTIONS;
  return [
    ...unless(isName, EXPECTED.name, 'name'),
    ...unless(isQuestion, EXPECTED.question, 'question'),
    ...faultsOfOptions(options),
    ...unless(isTolerance, EXPECTED.tolerance, 'tolerance'),
  ];
}

export function faultsOf(criteria: readonly Criterion[]): Fault[] {
  if (criteria.length === 0 || criteria.length > MOST_CRITERIA) return [{ path: [], expected: EXPECTED.criteria }];
  return criteria.flatMap((criterion, at) =>
    faultsOfCriterion(criterion, criteria.slice(0, at)).map((fault) => ({ ...fault, path: [at, ...fault.path] })),
  );
}

export const withOptionsInOrder = (criterion: Criterion): Criterion => ({
  ...criterion,
  options: criterion.options.toSorted((a, b) => a.number - b.number),
});
