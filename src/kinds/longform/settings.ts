import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { choiceSetting, countSetting, settingsOf } from '../settings.js';

export const SETTINGS = z.object({
  max_words: countSetting({
    title: both('Longest answer, in words', 'Longueur maximale d’une réponse, en mots'),
    help: both('With 0, the limit is 10,000.', 'Avec 0, la limite est de 10 000.'),
  }).default(400),
  citations: choiceSetting(['first', 'all', 'none'], {
    title: both('Citations that judges check', 'Citations que vérifient les juges'),
    choices: [
      { value: 'first', title: both('The first of each sentence', 'La première de chaque phrase') },
      { value: 'all', title: both('All', 'Toutes') },
      { value: 'none', title: both('None', 'Aucune') },
    ],
  }).default('first'),
  run_documents: choiceSetting(['hidden', 'shown'], {
    title: both('Documents that a run brings', 'Documents fournis par un run'),
    help: both(
      'Nothing proves that a team copied them faithfully.',
      'Rien ne prouve qu’une équipe les a recopiés fidèlement.',
    ),
    choices: [
      { value: 'hidden', title: both('Judges never see them', 'Les juges ne les voient jamais') },
      {
        value: 'shown',
        title: both('Judges read them where the corpus lacks them', 'Les juges les lisent s’ils manquent au corpus'),
      },
    ],
  }).default('hidden'),
});

export const settingsIn = (rules: TaskRules): z.output<typeof SETTINGS> => settingsOf(SETTINGS, rules);

/** Whether judges have anything to check a citation against. */
export function canReadDocuments({ rules, hasDocuments }: TaskSetup): boolean {
  return hasDocuments || settingsIn(rules).run_documents === 'shown';
}
