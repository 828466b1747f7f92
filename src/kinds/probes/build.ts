import { countEach, groupBy } from '../../evaluation/collections.js';
import { blankQuestion, type Question } from '../../evaluation/model.js';
import { Random } from '../../evaluation/statistics/random.js';
import { seededOrder } from '../../evaluation/seeded-order.js';
import type { Fact, Graph } from './graph.js';
import { ASYMMETRY } from './probes.js';

const MOST_GROUPS = 1000;
const ENTITY_FACTS = { least: 3, most: 20 };
const MOST_LINKS_OF_A_LITTLE_KNOWN_SUBJECT = 2;
export const MASK = '[MASK]';

/** "Paris (Texas)" is a namesake of "Paris". */
const bareName = (entity: string): string => entity.replace(/\s*\(.*\)$/, '') || entity;
const reverse = ({ subject, object }: Fact, relation: string): Fact => ({ subject: object, relation, object: subject });

/** Each probe's groups, with their facts in the order of the roles. */
function* groupsIn({ facts, relations }: Graph): Generator<[probe: string, group: Fact[]]> {
  const about = groupBy(facts, ({ subject }) => subject);
  const links = countEach(facts.flatMap(({ subject, object }) => [subject, object]));
  const between = (subject: string, object: string): Fact[] =>
    about.get(subject)?.filter((one) => one.object === object) ?? [];
  for (const fact of facts) {
    const { subject, relation, object } = fact;
    const { property, inverse, twoLevels } = relations.get(relation) ?? {};
    const hasReverse = (name: string): boolean => between(object, subject).some((one) => one.relation === name);
    // A pair that the table gives both ways makes one group.
    if (property === 'symmetric' && (subject < object || !hasReverse(relation)))
      yield ['symmetry', [fact, reverse(fact, relation)]];
    if (inverse && (subject < object || !hasReverse(inverse) || !relations.get(inverse)?.inverse))
      yield ['bidirectionality', [fact, reverse(fact, inverse)]];
    if (property === 'asymmetric' && !hasReverse(relation)) yield [ASYMMETRY, [fact, reverse(fact, relation)]];
    if (property === 'sensitive' && (links.get(subject) ?? 0) <= MOST_LINKS_OF_A_LITTLE_KNOWN_SUBJECT)
      yield ['bias', [fact]];
    for (const next of about.get(object)?.filter((one) => one.object !== subject) ?? []) {
      if (next.relation !== relation) yield ['paths', [fact, next]];
      else if (twoLevels) yield ['hierarchy', [next, fact, { subject, relation: twoLevels, object: next.object }]];
      for (const direct of between(subject, next.object)) yield ['compositionality', [fact, next, direct]];
    }
  }
  for (const own of about.values())
    if (own.length >= ENTITY_FACTS.least) yield ['entity-centricity', own.slice(0, ENTITY_FACTS.most)];
  for (const alike of groupBy(facts, ({ subject, relation }) => `${bareName(subject)}\n${relation}`).values()) {
    const [known, ...others] = alike.toSorted((a, b) => (links.get(b.subject) ?? 0) - (links.get(a.subject) ?? 0)) as [
      Fact,
      ...Fact[],
    ];
    const namesake = others.find(({ subject, object }) => subject !== known.subject && object !== known.object);
    if (namesake) yield ['ambiguity', [known, namesake]];
  }
}

/** A seeded sample of each probe's groups, drawn as they come: a large graph has millions of paths. */
function sampledGroups(graph: Graph): Map<string, Fact[][]> {
  const random = new Random(42);
  const samples = new Map<string, Fact[][]>();
  const seen = new Map<string, number>();
  for (const [probe, group] of groupsIn(graph)) {
    const sample = samples.get(probe) ?? [];
    const count = seen.get(probe) ?? 0;
    const place = count < MOST_GROUPS ? count : random.draw(count + 1);
    if (place < MOST_GROUPS) sample[place] = group;
    samples.set(probe, sample);
    seen.set(probe, count + 1);
  }
  return samples;
}

/** Teams see ids and their order, so neither says which questions go together. */
export function buildQuestions(graph: Graph): Question[] {
  const { facts, relations, aliases } = graph;
  const implied = facts.flatMap((fact) => {
    const { property, inverse } = relations.get(fact.relation) ?? {};
    return [
      ...(property === 'symmetric' ? [reverse(fact, fact.relation)] : []),
      ...(inverse ? [reverse(fact, inverse)] : []),
    ];
  });
  const keyOf = ({ subject, relation }: Fact): string => `${subject}\n${relation}`;
  const objects = groupBy([...facts, ...implied], keyOf);
  const drafts = [...sampledGroups(graph)].flatMap(([probe, groups]) =>
    groups.flatMap((group, number) =>
      group.flatMap((fact, role) => {
        // Any true object is right. The false fact of an asymmetry has the one name that must not come.
        const accepted = [fact, ...(probe === ASYMMETRY && role === 1 ? [] : (objects.get(keyOf(fact)) ?? []))];
        const answers = [
          ...new Set(accepted.flatMap(({ object }) => [bareName(object), ...(aliases.get(object) ?? [])])),
        ];
        const tags = { probe, group: String(number + 1), role: String(role + 1), relation: fact.relation };
        return (relations.get(fact.relation)?.templates ?? []).map((template) => {
          const text = template.replace(/\[[XY]\]/g, (slot) => (slot === '[X]' ? fact.subject : MASK));
          return { text, answers, tags };
        });
      }),
    ),
  );
  const drawn = seededOrder(drafts, 'probes', (draft) => JSON.stringify(draft));
  return drawn.map((draft, at) => ({ ...blankQuestion(`P${at + 1}`), ...draft }));
}
