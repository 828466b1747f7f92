import type { Localized } from '../../evaluation/language.js';
import type { Label, Unit } from '../../evaluation/model.js';

/** Starts the cell that tells which workbook this is. */
export const REFERENCE_PREFIX = 'palmares-workbook:';

export const SHEETS = {
  instructions: { en: 'Instructions', fr: 'Instructions' },
  items: { en: 'Items', fr: 'Éléments' },
  documents: { en: 'Documents', fr: 'Documents' },
  lists: { en: 'Lists', fr: 'Listes' },
} satisfies Record<string, Localized>;

export const HEADERS = {
  number: { en: 'No.', fr: 'N°' },
  question: { en: 'Question', fr: 'Question' },
  known: { en: 'Known answers', fr: 'Réponses connues' },
  unit: { en: 'To judge', fr: 'À juger' },
  answer: { en: 'Answer', fr: 'Réponse' },
  passage: { en: 'Passage', fr: 'Passage' },
  label: { en: 'Label', fr: 'Jugement' },
  class: { en: 'Class', fr: 'Classe' },
  comment: { en: 'Comment', fr: 'Commentaire' },
  context: { en: 'In the document', fr: 'Dans le document' },
  document: { en: 'Document', fr: 'Document' },
  id: { en: 'Item id', fr: 'Identifiant' },
} satisfies Record<string, Localized>;
export type Field = keyof typeof HEADERS;

export const UNIT_NAMES: Record<Unit, Localized> = {
  answer: { en: 'answer', fr: 'réponse' },
  passage: { en: 'passage', fr: 'passage' },
};

export const LABEL_NAMES: Record<Label, Localized> = {
  correct: { en: 'correct', fr: 'correct' },
  incorrect: { en: 'incorrect', fr: 'incorrect' },
  inexact: { en: 'inexact', fr: 'inexact' },
  unsupported: { en: 'unsupported', fr: 'non justifié' },
};

export const WORDS = {
  task: { en: 'Task', fr: 'Tâche' },
  judge: { en: 'Judge', fr: 'Juge' },
  until: { en: 'Reserved for you until', fr: 'Réservé pour vous jusqu’au' },
  reference: { en: 'Reference (do not change)', fr: 'Référence (à ne pas modifier)' },
  guidelines: { en: 'Guidelines', fr: 'Consignes' },
  title: { en: 'Title', fr: 'Titre' },
  text: { en: 'Text', fr: 'Texte' },
  list: { en: 'list', fr: 'liste' },
  expected: { en: 'answers expected', fr: 'réponses attendues' },
  noDocument: { en: '(This document is not in the corpus.)', fr: '(Ce document n’est pas dans le corpus.)' },
  notFound: {
    en: '(This text is not in the document as it stands: see the Documents sheet.)',
    fr: '(Ce texte ne figure pas tel quel dans le document : voyez la feuille Documents.)',
  },
} satisfies Record<string, Localized>;

export const FIRST_INSTRUCTION: [Localized, Localized] = [
  { en: 'What to do', fr: 'Marche à suivre' },
  {
    en: 'On the Items sheet, give each row a label from its drop-down list. “To judge” says what the row asks. Fill in only the yellow columns. You may sort whole rows and filter them. The Documents sheet has each document in full.',
    fr: 'Sur la feuille Éléments, donnez à chaque ligne un jugement de sa liste déroulante. « À juger » dit sur quoi porte la ligne. Ne remplissez que les colonnes jaunes. Vous pouvez trier des lignes entières et les filtrer. La feuille Documents donne chaque document en entier.',
  },
];

/** The labels have no numbers here: they come in the order of the reasoning, which is not that of the screen's keys. */
export const LABEL_INSTRUCTIONS: [Localized, Localized][] = [
  [LABEL_NAMES.incorrect, { en: 'The answer is wrong.', fr: 'La réponse est fausse.' }],
  [
    LABEL_NAMES.unsupported,
    {
      en: 'The answer is right, but its document does not justify it.',
      fr: 'La réponse est juste, mais son document ne la justifie pas.',
    },
  ],
  [
    LABEL_NAMES.inexact,
    {
      en: 'The answer is right and justified, but says too much or too little.',
      fr: 'La réponse est juste et justifiée, mais en dit trop ou pas assez.',
    },
  ],
  [
    LABEL_NAMES.correct,
    {
      en: 'The answer is right, justified and exact. Go through the four in this order, and take the first that fits.',
      fr: 'La réponse est juste, justifiée et exacte. Examinez les quatre dans cet ordre, et prenez le premier qui convient.',
    },
  ],
  [
    { en: 'Passages', fr: 'Passages' },
    {
      en: 'A passage is correct if it holds and justifies a right answer, and otherwise incorrect.',
      fr: 'Un passage est correct s’il contient et justifie une réponse juste, et incorrect sinon.',
    },
  ],
  [
    { en: 'List questions', fr: 'Questions de liste' },
    {
      en: 'Give the same class to the correct or unsupported rows that name the same thing, such as “USA” and “United States”.',
      fr: 'Donnez la même classe aux lignes correctes ou non justifiées qui désignent la même chose, comme « USA » et « États-Unis ».',
    },
  ],
];

export const LAST_INSTRUCTION: [Localized, Localized] = [
  { en: 'Sending it back', fr: 'Renvoi' },
  {
    en: 'Save the file as .xlsx. Import it on the task’s page, or send it to the organizer. You can do so several times: empty rows change nothing.',
    fr: 'Enregistrez le fichier en .xlsx. Importez-le sur la page de la tâche, ou envoyez-le à l’organisateur. Vous pouvez le faire plusieurs fois : les lignes vides ne changent rien.',
  },
];
