import type { Localized } from '../../evaluation/language.js';

/** Starts the cell that tells which workbook this is. */
export const REFERENCE_PREFIX = 'palmares-workbook:';

export const SHEETS = {
  instructions: { en: 'Instructions', fr: 'Instructions' },
  items: { en: 'Items', fr: 'Éléments' },
  documents: { en: 'Documents', fr: 'Documents' },
  lists: { en: 'Lists', fr: 'Listes' },
} satisfies Record<string, Localized>;

export const WORDS = {
  task: { en: 'Task', fr: 'Tâche' },
  judge: { en: 'Judge', fr: 'Juge' },
  until: { en: 'Reserved for you until', fr: 'Réservé pour vous jusqu’au' },
  reference: { en: 'Reference (do not change)', fr: 'Référence (à ne pas modifier)' },
  guidelines: { en: 'Guidelines', fr: 'Consignes' },
  title: { en: 'Title', fr: 'Titre' },
  text: { en: 'Text', fr: 'Texte' },
  number: { en: 'No.', fr: 'N°' },
  document: { en: 'Document', fr: 'Document' },
} satisfies Record<string, Localized>;

export const FIRST_INSTRUCTION: [Localized, Localized] = [
  { en: 'What to do', fr: 'Marche à suivre' },
  {
    en: 'On the Items sheet, give each row a label from its drop-down list. “To judge” says what the row asks. Fill in only the yellow columns. You may sort whole rows and filter them. The Documents sheet has each document in full.',
    fr: 'Sur la feuille Éléments, donnez à chaque ligne un jugement de sa liste déroulante. « À juger » dit sur quoi porte la ligne. Ne remplissez que les colonnes jaunes. Vous pouvez trier des lignes entières et les filtrer. La feuille Documents donne chaque document en entier.',
  },
];

export const LAST_INSTRUCTION: [Localized, Localized] = [
  { en: 'Sending it back', fr: 'Renvoi' },
  {
    en: 'Save the file as .xlsx. Import it on the task’s page, or send it to the organizer. You can do so several times: empty rows change nothing.',
    fr: 'Enregistrez le fichier en .xlsx. Importez-le sur la page de la tâche, ou envoyez-le à l’organisateur. Vous pouvez le faire plusieurs fois : les lignes vides ne changent rien.',
  },
];
