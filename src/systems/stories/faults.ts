// The faults for which Rewrite penalises a candidate, without asking the model.
import { both, type Language, type Localized } from '../../evaluation/language.js';
import { wordsOf } from './prose.js';

const RUN = 5;

const HEADING =
  /^\s*(?:#|\*\*[^\n]*\*\*\s*$|(?:chapter|part|chapitre|partie) (?:\d+|[ivx]+|one|two|three|un|deux|trois)\b)/im;
const COMMENTARY = [
  /^(?:(?:sure|certainly|of course|bien sûr)[,!. ]+)?(?:here(?:['’]s| is)|voici) [^\n]{0,80}(?:story|passage|continuation|opening|ending|histoire|suite|début)/i,
  /^\s*[([]?(?:note|title|titre|summary|résumé|outline|premise|setting|characters|personnages|word count)\s?:/im,
  /\b(?:as an ai|to be continued|let me know if)\b|en tant qu['’]ia|^\W*à suivre/im,
];

/** Also French dialogue, which opens its line with a dash, and a quotation that the passage leaves open. */
const SPEECH = /"[^"\n]*"?|“[^”\n]*”?|«[^»]*»?|(?<!\p{L})['‘](?:[^'’\n]|['’](?=\p{L}))*['’]?|^\s*[—–-].*/gmu;
const PERSONS: Record<Language, RegExp> = {
  en: /\b(?:I|[Mm]e|[Mm]y|[Ww]e|us|[Oo]ur|[Yy]our?)\b/,
  fr: /(?<![\p{L}-])(?:(?:je|me|moi|mon|ma|mes|nous|notre|nos|tu|toi|vous|votre|vos)(?!\p{L})|[jm]['’])/iu,
};

function runsOf(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(RUN - 1).map((_, start) => words.slice(start, start + RUN).join(' '));
}

function repeats(passage: string, story: string): boolean {
  const own = runsOf(passage);
  const earlier = new Set(runsOf(story));
  return new Set(own).size < own.length || own.some((run) => earlier.has(run));
}

export function faultsOf(passage: string, story: string, language: Language): Localized[] {
  const faults = [
    repeats(passage, story) && both('five words repeated', 'cinq mots répétés'),
    [HEADING, ...COMMENTARY].some((one) => one.test(passage)) && both('heading or commentary', 'titre ou commentaire'),
    PERSONS[language].test(passage.replace(SPEECH, ' ')) &&
      both('first or second person', 'première ou deuxième personne'),
  ];
  return faults.filter((fault) => fault !== false);
}
