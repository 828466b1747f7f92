import { groupBy, meanOf } from '../../evaluation/collections.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import { textKey } from '../../evaluation/keys.js';
import type { Language } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import { answerTokens } from '../../evaluation/normalise.js';
import type { ResultTable } from '../../evaluation/result-table.js';
import { holm } from '../../evaluation/statistics/holm.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { RandomisationTest } from '../../evaluation/statistics/randomisation.js';
import { both, column, isRight, questionsOf, RUN_COLUMN, shareRight } from '../plain/scores.js';
import { seededOrder } from '../../evaluation/seeded-order.js';

interface Evidence {
  /** The documents that a search gives for each question, best first. */
  ranking: ReadonlyMap<string, readonly string[]>;
  /** The texts of those that exist. */
  lookUp(ids: string[]): Promise<ReadonlyMap<string, string | null>>;
}

const NONE = 'none';
/** How many documents of other questions are looked at for irrelevant ones. */
const POOL_SIZE = 300;

const goldOf = ({ tags, source }: Question): string[] =>
  tags['gold']
    ?.split('|')
    .map((id) => id.trim())
    .filter(Boolean) ?? (source ? [source.document] : []);
const isVariant = ({ tags, rewordingOf }: Question): boolean =>
  (tags['condition'] ?? NONE) !== NONE && rewordingOf !== null;

/** Each question becomes the condition `none`, and is followed by its variants. Earlier variants are replaced. */
export async function withConditions(
  questions: readonly Question[],
  depths: readonly number[],
  evidence: Evidence,
  language: Language,
): Promise<Question[]> {
  const originals = questions.filter((one) => !isVariant(one));
  const cited = new Set([
    ...originals.flatMap(goldOf),
    ...[...evidence.ranking.values()].flatMap((ids) => ids.slice(0, 10)),
  ]);
  const pool = await evidence.lookUp(seededOrder([...cited], 'pool', String).slice(0, POOL_SIZE));
  // A generous comparison: an irrelevant document must not hold an answer in any spelling.
  const phraseOf = (text: string): string => ` ${answerTokens(textKey(text), language).join(' ')} `;
  const words = [...pool].flatMap(([id, text]) => (text === null ? [] : { id, text: phraseOf(text) }));
  return originals.flatMap((question) => {
    const { id, answers } = question;
    const gold = goldOf(question);
    const ranked = evidence.ranking.get(id) ?? [];
    const sought = answers.map(phraseOf);
    const unrelated = words.filter(
      (one) => !gold.includes(one.id) && !sought.some((answer) => one.text.includes(answer)),
    );
    const irrelevant = seededOrder(unrelated, `irrelevant ${id}`, (one) => one.id)
      .slice(0, gold.length)
      .map((one) => one.id);
    const [dropped] = seededOrder(gold, `missing ${id}`, String);
    const conditions = new Map<string, readonly string[]>(
      depths.map((depth) => [`top-${depth}`, ranked.slice(0, depth)]),
    );
    if (gold.length > 0) {
      const incomplete = gold.filter((one) => one !== dropped);
      conditions.set('gold', gold).set('missing', incomplete);
      if (irrelevant.length === gold.length) conditions.set('irrelevant', irrelevant);
    }
    const variants = [...conditions].map(([condition, ids]) => ({
      ...question,
      id: `${id}@${condition}`,
      rewordingOf: id,
      tags: { ...question.tags, condition, ...(ids.length > 0 && { evidence: ids.join('|') }) },
    }));
    return [{ ...question, tags: { ...question.tags, condition: NONE } }, ...variants];
  });
}

export function conditionTables(task: JudgedTask): ResultTable[] {
  const scored = questionsOf(task).filter(({ answers, tags }) => answers.length > 0 && tags['condition'] !== undefined);
  if (scored.length === 0) return [];
  const conditions = [...groupBy(scored, ({ tags }) => tags['condition'] ?? '')].map(([name, own]) => ({
    name,
    own,
    byOrigin: new Map(own.map((one) => [one.rewordingOf ?? one.id, one])),
  }));
  const test = new RandomisationTest(DEFAULT_SAMPLING);
  const pairs = conditions.flatMap((a, at) => conditions.slice(0, at).map((b) => ({ a, b })));
  const tests = task.runs.flatMap((run) => {
    const found = pairs.flatMap(({ a, b }) => {
      const differences = [...a.byOrigin].flatMap(([origin, one]) => {
        const other = b.byOrigin.get(origin);
        return other ? Number(isRight(run, one)) - Number(isRight(run, other)) : [];
      });
      return differences.length === 0
        ? []
        : { cells: [a.name, b.name, differences.length, meanOf(differences, Number)], p: test.p(differences) };
    });
    const adjusted = holm(found.map(({ p }) => p));
    return found.map(({ cells, p }, at) => [{ run: run.id }, ...cells, p, adjusted[at] ?? null]);
  });
  return [
    {
      id: 'conditions',
      title: both('Evidence', 'Documents donnés'),
      note: both(
        'Exact match under each condition of evidence.',
        'La correspondance exacte selon les documents donnés avec la question.',
      ),
      columns: [RUN_COLUMN, ...conditions.map(({ name }) => column('score', name))],
      rows: task.runs.map((run) => [{ run: run.id }, ...conditions.map(({ own }) => shareRight(run, own))]),
    },
    {
      id: 'condition-tests',
      title: both('Evidence tests', 'Tests des conditions'),
      note: both(
        'Paired randomisation tests on the questions that have both conditions, adjusted by Holm’s method within each run.',
        'Tests de randomisation appariés sur les questions qui ont les deux conditions, ajustés par la méthode de Holm au sein de chaque run.',
      ),
      columns: [
        RUN_COLUMN,
        column('text', 'A'),
        column('text', 'B'),
        column('count', 'Questions'),
        column('score', 'A − B'),
        column('score', 'p'),
        column('score', 'Adjusted p', 'p ajusté'),
      ],
      rows: tests,
    },
  ];
}
