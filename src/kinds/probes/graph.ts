import { textKey } from '../../evaluation/keys.js';
import { catalog, error, quoteEn, quoteFr, warning } from '../../formats/messages/catalog.js';
import type { Read } from '../../formats/problem.js';
import { answersOf } from '../../formats/questions.js';
import type { Source } from '../../formats/source.js';
import { readRows } from '../../formats/table/table.js';
import { KIND_PROBLEMS } from '../messages.js';
import { both } from '../plain/scores.js';

export const GRAPH_PROBLEMS = catalog({
  'relation-without-template': error((relation: string) => ({
    en: `The relation ${quoteEn(relation)} has no template. Add one to the table of templates.`,
    fr: `La relation ${quoteFr(relation)} n’a pas de gabarit. Ajoutez-en un à la table des gabarits.`,
  })),
  'entity-spelt-twice': warning((name: string, other: string) => ({
    en: `${quoteEn(name)} and ${quoteEn(other)} are taken for two entities. If they are one, spell them alike.`,
    fr: `${quoteFr(name)} et ${quoteFr(other)} sont pris pour deux entités. Si c’est la même, écrivez-les de la même façon.`,
  })),
});

export interface Fact {
  subject: string;
  relation: string;
  object: string;
}

const PROPERTIES = ['symmetric', 'asymmetric', 'sensitive'] as const;

export interface Relation {
  /** With [X] for the subject and [Y] for the object. */
  templates: string[];
  property: (typeof PROPERTIES)[number] | null;
  inverse: string | null;
  /** The relation that two steps of this one make. */
  twoLevels: string | null;
}

export interface Graph {
  facts: Fact[];
  relations: Map<string, Relation>;
  /** Further names, by entity. */
  aliases: Map<string, string[]>;
}

const TEMPLATE = both(
  'a sentence with [X] for the subject and [Y] for the object',
  'une phrase avec [X] pour le sujet et [Y] pour l’objet',
);

async function readRelations(source: Source): Read<Pick<Graph, 'relations'>> {
  const shape = { columns: ['relation', 'template', 'property', 'inverse', 'two_levels'] };
  const { rows, problems } = await readRows(source, shape, ['relation', 'template']);
  const relations = new Map<string, Relation>();
  for (const row of rows) {
    const name = row.requiredId('relation');
    const template = row.requiredText('template');
    if (name === null || template === null) continue;
    if (!template.includes('[X]') || !template.includes('[Y]'))
      row.report(KIND_PROBLEMS['wrong-column-value']('template', TEMPLATE), 'template');
    const known = relations.get(name);
    relations.set(name, {
      templates: [...(known?.templates ?? []), template],
      property: row.text('property') === null ? (known?.property ?? null) : row.choice('property', PROPERTIES),
      inverse: row.id('inverse') ?? known?.inverse ?? null,
      twoLevels: row.id('two_levels') ?? known?.twoLevels ?? null,
    });
  }
  for (const row of rows) {
    for (const column of ['inverse', 'two_levels']) {
      const other = row.id(column);
      if (other !== null && !relations.has(other))
        row.report(GRAPH_PROBLEMS['relation-without-template'](other), column);
    }
  }
  return { relations, problems: problems.sorted() };
}

export async function readGraph(triples: Source, templates: Source): Read<Graph> {
  const { relations, problems: first } = await readRelations(templates);
  const shape = { columns: ['subject', 'relation', 'object', 'aliases'], lists: ['aliases'] };
  const { rows, problems } = await readRows(triples, shape, ['subject', 'relation', 'object']);
  const facts = new Map<string, Fact>();
  const aliases = new Map<string, string[]>();
  const spellings = new Map<string, string[]>();
  for (const row of rows) {
    const subject = row.requiredId('subject');
    const relation = row.requiredId('relation');
    const object = row.requiredId('object');
    if (subject === null || relation === null || object === null) continue;
    if (!relations.has(relation)) row.report(GRAPH_PROBLEMS['relation-without-template'](relation), 'relation');
    for (const [column, name] of Object.entries({ subject, object })) {
      const known = spellings.get(textKey(name)) ?? [];
      if (known.includes(name)) continue;
      if (known[0]) row.report(GRAPH_PROBLEMS['entity-spelt-twice'](name, known[0]), column);
      spellings.set(textKey(name), [...known, name]);
    }
    facts.set([subject, relation, object].join('\n'), { subject, relation, object });
    const names = answersOf(row, 'aliases') ?? [];
    aliases.set(object, [...(aliases.get(object) ?? []), ...names]);
  }
  return { facts: [...facts.values()], relations, aliases, problems: [...first, ...problems.sorted()] };
}
