import { compareCodePoints, groupBy, meanOf } from '../../evaluation/collections.js';
import type { JudgedRun } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import { catalog, firstFew, warning } from '../../formats/messages/catalog.js';
import type { Read } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { readRows } from '../../formats/table/table.js';
import { shareRight } from '../plain/scores.js';
import { COMPOSITE } from './problems.js';
import { WE_MATH_CONCEPTS } from './we-math.js';

export const CONCEPT_PROBLEMS = catalog({
  'unknown-concepts': warning((names: readonly string[]) => ({
    en: `Concepts of the questions that this file lacks: ${firstFew(names)}. They stay at the top of the tree.`,
    fr: `Concepts des questions absents de ce fichier : ${firstFew(names)}. Ils restent au sommet de l’arbre.`,
  })),
});

const partsOf = (path: string): string[] =>
  path
    .split('/')
    .map((part) => part.trim())
    .filter(Boolean);

export interface ConceptNode {
  path: string[];
  /** The sub-questions of each leaf below it. */
  leaves: Question[][];
}

/** Every node, each before its children. */
export function conceptTree(questions: readonly Question[]): ConceptNode[] {
  const steps = questions.filter(({ tags }) => tags['step'] !== COMPOSITE && partsOf(tags['concept'] ?? '').length > 0);
  const nodes = new Map<string, ConceptNode>();
  for (const [leaf, own] of groupBy(steps, ({ tags }) => partsOf(tags['concept'] ?? '').join('/'))) {
    const parts = partsOf(leaf);
    for (const path of parts.map((_, depth) => parts.slice(0, depth + 1))) {
      const node = nodes.get(path.join('\n')) ?? { path, leaves: [] };
      nodes.set(path.join('\n'), node);
      node.leaves.push(own);
    }
  }
  return [...nodes].sort(([a], [b]) => compareCodePoints(a, b)).map(([, node]) => node);
}

/** The plain mean of its leaves, however many questions each has. */
export function conceptAccuracy({ leaves }: ConceptNode, run: JudgedRun): number | null {
  return meanOf(leaves, (own) => shareRight(run, own) ?? 0);
}

/** Gives each question the path and the card of its concepts, which it may name by their leaves alone. */
export async function withConcepts(questions: readonly Question[], source: Source): Read<{ questions: Question[] }> {
  const shape = { columns: ['concept', 'card'], dialects: [WE_MATH_CONCEPTS] };
  const { rows, problems } = await readRows(source, shape, ['concept']);
  const known = new Map<string, { path: string; card: string | null }>();
  for (const row of rows) {
    const parts = partsOf(row.requiredText('concept') ?? '');
    const concept = { path: parts.join('/'), card: row.text('card') };
    known.set(concept.path, concept);
    if (!known.has(parts.at(-1) ?? '')) known.set(parts.at(-1) ?? '', concept);
  }
  const unknown = new Set<string>();
  const tied = questions.map((question) => {
    const { concept, card: own } = question.tags;
    if (concept === undefined) return question;
    const found = concept.split(';').map((name) => {
      const entry = known.get(partsOf(name).join('/'));
      if (!entry) unknown.add(name);
      return entry ?? { path: name, card: null };
    });
    const card = own ?? [...new Set(found.flatMap((one) => one.card ?? []))].join('\n\n');
    return {
      ...question,
      tags: { ...question.tags, concept: found.map(({ path }) => path).join(';'), ...(card && { card }) },
    };
  });
  if (unknown.size > 0 && problems.errorCount === 0)
    problems.report(CONCEPT_PROBLEMS['unknown-concepts']([...unknown]));
  return { questions: tied, problems: problems.sorted() };
}
