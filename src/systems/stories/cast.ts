// The characters, each with a dictionary of attributes.
import { wordsOf } from './prose.js';

export interface Fact {
  name: string;
  /** Such as "age", "job" or "relation to Ines". */
  attribute: string;
  value: string;
}

export interface Character {
  name: string;
  description: string;
  /** By the key of their attribute. */
  facts: Map<string, Fact>;
}

const RELATION = /^(?:relation(?:ship)?s?|liens?) (?:to|with|avec|à) /;
const SYNONYMS = new Map([
  ['âge', 'age'],
  ['occupation', 'job'],
  ['profession', 'job'],
  ['métier', 'job'],
]);

/** "Dr" and "de" tell no two people apart. */
const nameWords = (name: string): string[] => wordsOf(name).filter((word) => word.length > 2 && word !== 'the');

export const describeFact = ({ name, attribute, value }: Fact): string => `${name} | ${attribute} | ${value}`;

export class Cast {
  readonly characters: Character[] = [];

  add(name: string, description = ''): Character {
    const character = { name, description, facts: new Map() };
    this.characters.push(character);
    return character;
  }

  /** "Odile" is Odile Marsh. "Marsh" may be several people. */
  named(name: string): Character[] {
    const words = wordsOf(name);
    const same = this.characters.filter((one) => wordsOf(one.name).join() === words.join());
    if (same.length > 0) return same;
    return this.characters.filter((one) => {
      const own = wordsOf(one.name);
      return words.every((word) => own.includes(word)) || own.every((word) => words.includes(word));
    });
  }

  /** Null for a relation with nobody in particular: one may be a sister and a mother at once. */
  keyOf(attribute: string): string | null {
    const key = wordsOf(attribute).join(' ');
    if (/^(?:relation(?:ship)?s?|liens?)$/.test(key)) return null;
    if (!RELATION.test(key)) return SYNONYMS.get(key) ?? key;
    const other = key.replace(RELATION, '');
    const [known, second] = this.named(other);
    return `relation ${known && !second ? wordsOf(known.name).join(' ') : other}`;
  }

  /** Those that the text names most come first. Of equals, the oldest. */
  mostRelevant(text: string, count: number): Character[] {
    const words = wordsOf(text);
    const mentions = ({ name }: Character): number => {
      const own = nameWords(name);
      return words.filter((word) => own.includes(word)).length;
    };
    return this.characters.toSorted((a, b) => mentions(b) - mentions(a)).slice(0, count);
  }
}

export function describeCharacter({ name, description, facts }: Character): string {
  const known = [...facts.values()].map(({ attribute, value }) => `${attribute}: ${value}`).join('; ');
  return [`${name}:`, description, known && `(${known})`].filter(Boolean).join(' ');
}
