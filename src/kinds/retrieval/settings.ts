import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { expecting } from '../../formats/campaign/expectation.js';
import { countSetting, listSetting, settingsOf } from '../settings.js';
import { areGrades, MOST_GRADES, USUAL_GRADES } from './scale.js';

export const SETTINGS = z.object({
  depth: countSetting({
    title: both('Depth of the pool', 'Profondeur du pool'),
    help: both(
      'Judges grade this many documents from the top of each run, for each question. 0 scores against imported qrels alone.',
      'Les juges notent ce nombre de documents en tête de chaque run, pour chaque question. Avec 0, seuls comptent les qrels importés.',
    ),
  }).default(10),
  grades: listSetting({
    title: both('Grades, from 0 upwards', 'Notes, à partir de 0'),
    help: both(
      'The first is worth 0, the next 1, and so on. A document is relevant from 1. A grade that was given keeps its number.',
      'La première vaut 0, la suivante 1, et ainsi de suite. Un document est pertinent à partir de 1. Une note déjà donnée garde sa valeur.',
    ),
  })
    .refine(
      areGrades,
      expecting(`2 to ${MOST_GRADES} names that all differ`, `2 à ${MOST_GRADES} noms tous différents`),
    )
    .default(USUAL_GRADES.map(({ en }) => en)),
});

export const settingsIn = (rules: TaskRules): z.output<typeof SETTINGS> => settingsOf(SETTINGS, rules);

/** The last rank that judges are asked about. Without a corpus, they have nothing to read. */
export function poolDepth({ rules, hasDocuments }: TaskSetup): number {
  return hasDocuments ? settingsIn(rules).depth : 0;
}
