import { both } from '../../evaluation/language.js';
import type { System } from '../system.js';
import { cot } from './cot.js';
import { cotSc } from './cot-sc.js';
import { cotScReact, reactCotSc } from './fallback.js';
import { systemOf } from './method.js';
import { act, react } from './react.js';

export const REASONING_SYSTEMS: Readonly<Record<string, System>> = {
  cot: systemOf(
    cot,
    both('The model reasons from memory, then answers.', 'Le modèle raisonne de mémoire, puis répond.'),
  ),
  'cot-sc': systemOf(
    cotSc,
    both(
      'The model reasons from memory many times, and its commonest answer wins.',
      'Le modèle raisonne de mémoire de nombreuses fois, et sa réponse la plus fréquente l’emporte.',
    ),
  ),
  act: systemOf(
    act,
    both('The model searches the corpus step by step.', 'Le modèle cherche dans le corpus, étape par étape.'),
  ),
  react: systemOf(
    react,
    both(
      'The model searches the corpus step by step, and reasons before each step.',
      'Le modèle cherche dans le corpus, étape par étape, et raisonne avant chacune.',
    ),
  ),
  'react-cot-sc': systemOf(
    reactCotSc,
    both(
      'It runs react, then cot-sc if the steps run out.',
      'Il lance react, puis cot-sc si les étapes sont épuisées.',
    ),
  ),
  'cot-sc-react': systemOf(
    cotScReact,
    both(
      'It runs cot-sc, then react if no answer has half of the votes.',
      'Il lance cot-sc, puis react si aucune réponse n’a la moitié des voix.',
    ),
  ),
};
