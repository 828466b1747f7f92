import { closeSync, existsSync, openSync, renameSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seeded } from './random.js';

const words = (text) => text.split(' ');
const STOP_WORDS = words(
  'de la le et les des en un du une que est pour qui dans par sur au pas il se ne ce avec son sont aux ont mais ou cette ses elle été nous leur sa à',
);
const SYLLABLES = words('b c d f g l m n p r s t v ch br tr pl gr').flatMap((consonant) =>
  words('a e i o u é ou an on').map((vowel) => consonant + vowel),
);
const OPENINGS = ['a', 'é', 'in'];
const ENDINGS = ['', '', 'r', 'l', 'n', 't', 'tion', 'ment', 'teur', 'té', 'que', 'ge', 'ère', 'sme', 'çon'];
const ELISIONS = ["l'", "d'", 'l’', "qu'"];
/** Far more than any corpus draws, so that the vocabulary keeps growing. */
const VOCABULARY = 50_000_000;
const STOP_SHARE = 0.45;
const MEAN_CHARACTERS = 2450;

function spell(rank) {
  let word = (rank % 5 === 1 ? OPENINGS[rank % 3] : '') + SYLLABLES[(rank * 31) % SYLLABLES.length];
  let rest = Math.floor(rank / SYLLABLES.length);
  do word += SYLLABLES[(rest + rank * 7) % SYLLABLES.length];
  while ((rest = Math.floor(rest / SYLLABLES.length)) > 0);
  return word + ENDINGS[rank % ENDINGS.length];
}

const COMMON = Array.from({ length: 50_000 }, (_, rank) => spell(rank));

/** Zipf-Mandelbrot: the frequency of a rank falls as (rank + 30) to the power -1.3. */
function contentWord(random) {
  const rank = Math.floor(30 * (1 - random.next() * (1 - (30 / VOCABULARY) ** 0.3)) ** (-1 / 0.3)) - 30;
  return COMMON[rank] ?? spell(rank);
}

const stopWord = (random) => STOP_WORDS[random.zipf(STOP_WORDS.length)];
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

function wordInText(random) {
  const draw = random.next();
  if (draw < STOP_SHARE) return stopWord(random);
  if (draw > 0.99) return String(1900 + random.below(105));
  const word = contentWord(random);
  if (draw > 0.95) return capitalized(word);
  if (draw > 0.87) return `${word}s`;
  return draw < 0.75 && 'aéi'.includes(word[0]) ? random.pick(ELISIONS) + word : word;
}

function sentence(random) {
  let text = capitalized(wordInText(random));
  for (let left = 8 + random.below(22); left > 0; left--) text += (left % 11 === 0 ? ', ' : ' ') + wordInText(random);
  return `${text}.`;
}

/** Documents in the order of the file. A smaller corpus is the start of a larger one of the same seed. */
export function* generatedDocuments({ documents, seed = 1 }) {
  const random = seeded(seed);
  for (let number = 1; number <= documents; number++) {
    const title = `${capitalized(contentWord(random))} ${stopWord(random)} ${contentWord(random)} ${contentWord(random)}`;
    const length = MEAN_CHARACTERS * (0.2 - 0.8 * Math.log(1 - random.next()));
    let text = sentence(random);
    while (text.length < length) text += (random.below(5) === 0 ? '\n' : ' ') + sentence(random);
    yield { id: `DOC-${String(number).padStart(7, '0')}`, title, text };
  }
}

/** The path of a French-like corpus in JSON Lines, 2.7 kB a document, kept in the temporary folder. */
export function corpusFile({ documents, seed = 1 }) {
  const path = join(tmpdir(), `palmares-corpus-${documents}-${seed}.jsonl`);
  if (existsSync(path)) return path;
  const partial = `${path}.${process.pid}`;
  const file = openSync(partial, 'w');
  for (const document of generatedDocuments({ documents, seed })) writeSync(file, `${JSON.stringify(document)}\n`);
  closeSync(file);
  renameSync(partial, path);
  return path;
}

/** Texts of 8 words, of which 3 are stop words; the others are as frequent as in the corpus. */
export function generatedQuestions(count, seed = 1) {
  const random = seeded(seed + 7919);
  const pattern = [stopWord, contentWord, contentWord, stopWord, contentWord, stopWord, contentWord, contentWord];
  return Array.from({ length: count }, () => `${capitalized(pattern.map((draw) => draw(random)).join(' '))} ?`);
}
