import type { TaskRules } from '../../evaluation/rules.js';
import { both } from '../plain/scores.js';
import { listSetting, namedEntries, type NamedEntry } from '../settings.js';

const CRITERIA = new Map([
  ['interesting', both('Which is more interesting?', 'Lequel est le plus intéressant ?')],
  ['coherent', both('Which has the more coherent plot?', 'Lequel a l’intrigue la plus cohérente ?')],
  ['relevant', both('Which keeps closer to the premise?', 'Lequel suit le mieux le point de départ ?')],
  ['humanlike', both('Which seems written by a person?', 'Lequel semble écrit par une personne ?')],
  ['factuality', both('Which is borne out by trusted sources?', 'Lequel est confirmé par des sources fiables ?')],
  [
    'specificity',
    both('Which is more closely tied to the prompt?', 'Lequel est le plus étroitement lié à la consigne ?'),
  ],
]);

const PROBLEMS = new Map([
  ['narration', both('Jarring narration or style', 'Narration ou style heurté')],
  ['inconsistent', both('Inconsistent', 'Incohérences')],
  ['confusing', both('Confusing', 'Confus')],
  ['disfluent', both('Faulty grammar', 'Fautes de grammaire')],
  ['repetitive', both('Repetitive', 'Répétitif')],
]);

export const STORIES = {
  criteria: ['interesting', 'coherent', 'relevant', 'humanlike'],
  problems: [...PROBLEMS.keys()],
};
export const GENERATED_QUESTIONS = { criteria: ['factuality', 'specificity'], problems: [] };

export const criteriaOf = (rules: TaskRules): NamedEntry[] => namedEntries(listSetting(rules, 'criteria'), CRITERIA);
export const flagsOf = (rules: TaskRules): NamedEntry[] => namedEntries(listSetting(rules, 'problems'), PROBLEMS);
