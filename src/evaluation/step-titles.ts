import { both, type Localized } from './language.js';
import type { Step } from './trace.js';

export const STEP_TITLES: Record<Step['kind'], Localized> = {
  method: both('Method', 'Méthode'),
  passage: both('Passage', 'Passage'),
  prompt: both('Prompt', 'Requête'),
  reply: both('Reply', 'Réponse'),
  thought: both('Thought', 'Réflexion'),
  action: both('Action', 'Action'),
  observation: both('Observation', 'Observation'),
  vote: both('Vote', 'Vote'),
  plan: both('Plan', 'Plan'),
  draft: both('Draft', 'Brouillon'),
  rewrite: both('Rewrite', 'Réécriture'),
  edit: both('Edit', 'Correction'),
  note: both('Note', 'Note'),
};
