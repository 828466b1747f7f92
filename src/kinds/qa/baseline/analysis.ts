import type { Language } from '../../../evaluation/language.js';
import { tokensOf } from '../../../search/terms.js';
import type { Analysis, AnswerKind, AskedQuestion } from './model.js';

const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const quel = (nouns: string): string =>
  `quel(?:le)?s? (?:(?:est|sont|etait|etaient|fut) (?:le|la|les|l|son|sa) )?(?:\\w+ )??(?:${nouns})[sx]?`;
const what = (nouns: string): string => `(?:what|which) (?:(?:is|are|was|were) the )?(?:\\w+ ){0,2}?(?:${nouns})s?`;
const cue = (kind: AnswerKind, ...patterns: string[]): [AnswerKind, RegExp] => [
  kind,
  new RegExp(`\\b(?:${patterns.join('|')})\\b`),
];

/** Matched without case, accents or punctuation. The first that fits decides. */
const CUES: Record<Language, [AnswerKind, RegExp][]> = {
  fr: [
    cue('year', quel('annee')),
    cue(
      'number',
      'combien',
      quel(
        'age|nombre|pourcentage|taux|proportion|part|hauteur|longueur|altitude|distance|superficie|surface|montant|somme|vitesse|duree|taille|poids|temperature|cout|score',
      ),
    ),
    cue('date', '^(?:\\w+ ){0,3}quand', 'quand$', quel('date|jour|mois|siecle|epoque|periode|moment')),
    cue('reason', 'pourquoi', quel('raison|but|cause|objectif')),
    cue(
      'place',
      '^(?:d |par |vers |jusqu )?ou',
      quel('ville|pays|capitale|region|lieu|endroit|continent|ile|fleuve|riviere|departement|commune|sommet|etat'),
    ),
    cue(
      'person',
      '^(?:(?:a|de|par|pour|avec|contre|chez|sur) )?qui',
      quel('personne|personnage|auteur|ecrivain|roi|president|artiste|acteur|actrice|peintre|joueur|homme|femme'),
    ),
    cue(
      'name',
      'appell?\\w+|nomm\\w+|surnomm\\w+',
      quel(
        'nom|surnom|titre|entreprise|societe|groupe|equipe|club|film|album|journal|organisation|parti|planete|membre',
      ),
    ),
  ],
  en: [
    cue('year', what('year')),
    cue(
      'number',
      'how (?:many|much|long|old|far|tall|high|deep|big|large|fast|wide)',
      what('age|number|percentage|population|height|length|distance|speed|temperature|cost'),
    ),
    cue('date', '^(?:since |until )?when', what('date|day|month|century|period')),
    cue('reason', 'why', what('reason|purpose|cause')),
    cue('place', '^where', what('city|cities|town|country|countries|capital|region|state|island|river|mountain|place')),
    cue('person', '^(?:(?:to|by|with|for) )?who(?:m|se)?', what('person|author|writer|king|president|artist|actor')),
    cue('name', 'called|named', what('name|title|company|team|band|film|book|organi[sz]ation|party|planet|member')),
  ],
};

/** Words that ask, and that the answer's sentence has no reason to hold. */
const ASKING: Record<Language, RegExp> = {
  fr: /^(?:quel(?:le)?s?|lequel|laquelle|lesquel(?:le)?s|quoi|quand|combien|comment|pourquoi|ou|cite[rz]|donne[rz]|nommez|annee|date|nom|appelle|appellent|appelait|nomme|signifie|t)$/,
  en: /^(?:what|which|who|whom|whose|when|where|why|how|many|much|name|list|year|date|called|mean|did|does|do)$/,
};

export function analyse({ id, text, type }: AskedQuestion, language: Language): Analysis {
  const folded = plain(text);
  const kind = CUES[language].find(([, pattern]) => pattern.test(folded))?.[0] ?? 'phrase';
  const words = tokensOf(text, language)
    .filter(({ stop }) => !stop)
    .map(({ start, end }) => text.slice(start, end));
  const keywords = [...new Set(words.filter((word) => !ASKING[language].test(plain(word))))];
  return { question: id, type, kind: type === 'definition' || type === 'yesno' ? 'phrase' : kind, keywords };
}
