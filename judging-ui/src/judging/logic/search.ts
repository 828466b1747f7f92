import { isWholeWords, occurrences, searchable, type SearchableText, type Span } from './highlight';

const MOST_MATCHES = 500;
const SHORTEST_WORD = 4;
const EMPTY_WORDS = new Set(
  `what when where which whom whose does have that this with from were many much name there their about
   quel quels quelle quelles quand comment combien pourquoi quoi dans pour avec sont était cette elle elles
   leur leurs plus citez nommez`.split(/\s+/),
);

function withoutAccents(character: string): string {
  if (character.trim() === '') return ' ';
  const bare = character.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase();
  return bare.replace(/[‘’ʼ]/, "'").replace('Œ', 'OE').replace('Æ', 'AE');
}

/** A text to search whatever its case, its accents and its kind of white space. */
export function unaccentedText(text: string): SearchableText {
  return searchable(text, withoutAccents);
}

export function search(document: SearchableText, sought: string): Span[] {
  return occurrences(document, sought.trim(), withoutAccents).slice(0, MOST_MATCHES);
}

/** Where the telling words of a question are: its long words, numbers and acronyms. */
export function questionWords(document: SearchableText, question: string): Span[] {
  const words = new Set(question.match(/[\p{L}\p{N}\p{M}]+/gu));
  return [...words]
    .filter((word) => word.length >= SHORTEST_WORD || /^[\p{Lu}\p{N}]{2,}$/u.test(word))
    .filter((word) => !EMPTY_WORDS.has(word.toLowerCase()))
    .flatMap((word) => search(document, word).filter((span) => isWholeWords(document.text, span)));
}
