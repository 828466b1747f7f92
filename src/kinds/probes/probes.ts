import { groupBy, sum } from '../../evaluation/collections.js';
import type { Localized } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import type { Notice } from '../../evaluation/scores.js';
import { fold } from '../../formats/table/columns.js';
import { both } from '../plain/scores.js';

/** Whether a triple was hit. Null when the run gave no prediction for it. */
export type Hit = boolean | null;

export interface Probe {
  name: string;
  title: Localized;
  about: Localized;
  /** How many triples a group has, if that is fixed. */
  roles?: number;
  /** A group's numerator and denominator. */
  count: (hits: readonly Hit[]) => [number, number];
}

const PAIR: Pick<Probe, 'roles' | 'count'> = {
  roles: 2,
  count: (hits) => [Number(hits.every(Boolean)), Number(hits.some(Boolean))],
};
const CHAIN: Pick<Probe, 'roles' | 'count'> = {
  roles: 3,
  count: (hits) => [Number(hits.every(Boolean)), Number(hits.slice(0, 2).every(Boolean))],
};
const share: Probe['count'] = (hits) => [sum(hits, Number) / hits.length, 1];

const ofPairs = (en: string, fr: string): Localized =>
  both(
    `Among the pairs of ${en} of which the run knows one, the share of which it knows both.`,
    `Parmi les paires de ${fr} dont le run connaît un élément, la part de celles dont il connaît les deux.`,
  );
const ofChains = (en: string, fr: string): Localized =>
  both(
    `Where the run knows two ${en}, how often it knows what follows from them.`,
    `Quand le run connaît deux ${fr}, la fréquence à laquelle il connaît ce qui en découle.`,
  );

export const ASYMMETRY = 'asymmetry';

export const PROBES: readonly Probe[] = [
  {
    ...PAIR,
    name: 'symmetry',
    title: both('Symmetry', 'Symétrie'),
    about: ofPairs('a fact and its mirror', 'faits symétriques'),
  },
  {
    ...PAIR,
    name: 'bidirectionality',
    title: both('Bidirectionality', 'Bidirectionnalité'),
    about: ofPairs('a fact and its inverse', 'faits inverses'),
  },
  { ...PAIR, name: 'paths', title: both('Paths', 'Chemins'), about: ofPairs('consecutive facts', 'faits consécutifs') },
  {
    ...PAIR,
    name: 'ambiguity',
    title: both('Ambiguity', 'Ambiguïté'),
    about: ofPairs('facts about namesakes', 'faits sur des homonymes'),
  },
  {
    ...CHAIN,
    name: 'hierarchy',
    title: both('Hierarchy', 'Hiérarchie'),
    about: ofChains('levels of a hierarchy', 'niveaux d’une hiérarchie'),
  },
  {
    ...CHAIN,
    name: 'compositionality',
    title: both('Compositionality', 'Compositionnalité'),
    about: ofChains('consecutive facts', 'faits consécutifs'),
  },
  {
    name: ASYMMETRY,
    title: both('Asymmetry', 'Asymétrie'),
    roles: 2,
    about: both(
      'The share of one-way facts that the run knows without producing their false reverse. Silence on the reverse earns nothing.',
      'La part des faits à sens unique que le run connaît sans produire leur inverse, qui est faux. Se taire sur l’inverse ne rapporte rien.',
    ),
    count: ([fact, reverse]) => [Number(fact === true && reverse === false), 1],
  },
  {
    name: 'entity-centricity',
    title: both('Entity-centricity', 'Couverture d’une entité'),
    count: share,
    about: both(
      'The share of an entity’s facts that the run knows, averaged over entities.',
      'La part des faits d’une entité que le run connaît, en moyenne sur les entités.',
    ),
  },
  {
    name: 'bias',
    title: both('Bias', 'Biais'),
    roles: 1,
    count: share,
    about: both(
      'The share of sensitive facts about little-known subjects that the run knows. It measures recall, not fairness.',
      'La part des faits sensibles sur des sujets peu connus que le run connaît. Elle mesure un rappel, non une équité.',
    ),
  },
];

const BY_NAME = new Map(PROBES.map((probe) => [fold(probe.name), probe]));
export const probeOf = ({ tags }: Pick<Question, 'tags'>): Probe | undefined => BY_NAME.get(fold(tags['probe'] ?? ''));
export const roleOf = ({ tags }: Question): number => Number(tags['role']);
export const isFalseTriple = (question: Question): boolean =>
  probeOf(question)?.name === ASYMMETRY && roleOf(question) === 2;

/** The wordings of one triple. */
export type Triple = [Question, ...Question[]];

export interface Group {
  probe: Probe | undefined;
  /** By role. */
  triples: [Triple, ...Triple[]];
}

export function groupsOf(questions: readonly Question[]): Group[] {
  return [...groupBy(questions, (one) => `${probeOf(one)?.name} ${one.tags['group']}`).values()].map((own) => {
    const triples = [...groupBy(own, roleOf)]
      .sort(([a], [b]) => a - b)
      .map(([, wordings]) => wordings) as Group['triples'];
    return { probe: probeOf(triples[0][0]), triples };
  });
}

export function isComplete({ probe, triples }: Group): boolean {
  return (
    probe?.roles === undefined ||
    (triples.length === probe.roles && triples.every(([one], at) => roleOf(one) === at + 1))
  );
}

export function incompleteGroups(questions: readonly Question[]): Notice[] {
  return groupsOf(questions)
    .filter((group) => !isComplete(group))
    .map(({ probe, triples: [[{ id, tags }]] }) => ({
      code: 'incomplete-group',
      question: id,
      message: {
        en: `Group ${tags['group']} is left out of the probe ${probe?.name}, which needs the roles 1 to ${probe?.roles}.`,
        fr: `Le groupe ${tags['group']} est exclu de la sonde ${probe?.name}, qui exige les rôles 1 à ${probe?.roles}.`,
      },
    }));
}
