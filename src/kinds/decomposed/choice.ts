const OPENING = String.raw`(?:(?:option|choice|choix)\b|\\boxed|\\text|[\s:*<>(\[{$"'“«])*`;
// In "A cone has one vertex", the letter is an article.
const LETTER = String.raw`((?:[B-H]|A(?! (?!because|since|as |is |car |parce )\p{Ll})))(?![\p{L}\p{N}])`;
const NO_SECOND_LETTER = String.raw`(?!\)? ?(?:or|and|ou|et|[,/]) ?\(?[A-H](?![\p{L}\p{N}]))`;

const ANNOUNCEMENT = /(?:answer|réponse)(?:[\s*>]{0,9}(?<colon>:)|>| is\b| est\b)?/giu;
const LETTER_NEXT = new RegExp(`${OPENING}${LETTER}${NO_SECOND_LETTER}`, 'uy');
const LETTER_FIRST = new RegExp(String.raw`^${OPENING}([A-H])(?=[.):\]}*\n]|$)${NO_SECOND_LETTER}`, 'u');
const LETTER_LAST = /(?:\b(?:is|est|[Oo]ption|[Cc]hoice|choix|choose|pick)|\\boxed)[\s:*({]{1,9}([A-H])[\s.!*)}$]*$/u;

/** The letter that a text gives as its answer: after its last "Answer", or else at its start or as its last word. */
export function statedChoice(text: string): string | null {
  for (const announcement of [...text.matchAll(ANNOUNCEMENT)].reverse()) {
    LETTER_NEXT.lastIndex = announcement.index + announcement[0].length;
    const letter = LETTER_NEXT.exec(text)?.[1];
    if (letter) return letter;
    // "Answer: none of these" takes back any earlier letter.
    if (announcement.groups?.['colon']) return null;
  }
  return (LETTER_FIRST.exec(text) ?? LETTER_LAST.exec(text))?.[1] ?? null;
}

/** The rule of We-Math's scorer, for figures that compare with its own. It reads "Because it is C" as B. */
export function weMathChoice(text: string): string | null {
  const rest = text.split('Answer').at(-1) ?? '';
  return /^[A-H]/.exec(rest.replace(/[<>:.]/g, '').trim())?.[0] ?? null;
}
