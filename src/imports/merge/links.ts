import { isDeepStrictEqual } from 'node:util';
import type { Question } from '../../evaluation/model.js';
import { hasUnits, kindOf } from '../../kinds/index.js';
import { faultOfMeasure } from '../../kinds/ranking-measure.js';
import { faultOfSecond } from '../../kinds/second-rules.js';
import { checkSettings } from '../../kinds/settings.js';
import type { DefinedSettings } from './definition.js';
import { objectOf } from './fields.js';
import type { Link } from './three-way.js';

function link<Subject>(names: RegExp, holds: (subject: Subject) => boolean): Link {
  return { binds: (field) => names.test(field), holds: (fields) => holds(objectOf<Subject>(fields)) };
}

function datesAreInOrder({ corpusAt, questionsAt, deadlineAt }: DefinedSettings): boolean {
  if (questionsAt === null) return deadlineAt === null;
  return (corpusAt === null || corpusAt <= questionsAt) && (deadlineAt === null || questionsAt < deadlineAt);
}

function rulesSuitKind({ kind: id, rules }: DefinedSettings): boolean {
  const kind = kindOf(id);
  const hasSoundSettings = checkSettings(kind, rules.settings ?? {}).faults.length === 0;
  return hasUnits(kind, rules.units) && hasSoundSettings && !faultOfMeasure(id, rules);
}

export const TASK_LINKS: Link[] = [
  link(/^(corpusAt|questionsAt|deadlineAt)$/, datesAreInOrder),
  link<DefinedSettings>(/^(corpus|externalCorpus)$/, ({ corpus, externalCorpus }) => !corpus || !externalCorpus),
  link(/^(kind|rules\.units|rules\.measure|rules\.settings\..*)$/, rulesSuitKind),
  link<DefinedSettings>(
    /^rules\.judging\.(judges|specialists)$/,
    ({ rules: { judging } }) => judging.specialists <= judging.judges,
  ),
  link<DefinedSettings>(
    /^(kind|rules\.(judging|settings)\..*)$/,
    ({ kind, rules }) => faultOfSecond(kind, rules) === null,
  ),
];

export const questionLinks = (kind: string): Link[] => [
  link<Question>(
    /^(type|expectedCount)$/,
    ({ type, expectedCount }) => kindOf(kind).countedTypes.includes(type) || expectedCount === null,
  ),
  link<Question>(
    /^(answers|answerGroups)$/,
    ({ answers, answerGroups }) => !answerGroups || isDeepStrictEqual(answerGroups.flat(), answers),
  ),
];
