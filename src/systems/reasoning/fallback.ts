// ReAct and CoT-SC, each as the other's fallback.
import { z } from 'zod';
import { both, type Localized } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import { cotSc, SAMPLING_SETTINGS } from './cot-sc.js';
import type { Method } from './method.js';
import { ACTING_SETTINGS, react } from './react.js';

const SETTINGS = z.object({ ...ACTING_SETTINGS.shape, ...SAMPLING_SETTINGS.shape });
type Settings = z.output<typeof SETTINGS>;
type Part = Pick<Method<Settings>, 'plan' | 'start'>;

/** The second method's outcome stands, even if it is no answer. Judges may read `why`, so it names no system. */
function orElse(first: Part, second: Part, why: Localized): Method<Settings> {
  return {
    searches: true,
    settings: SETTINGS,
    plan: (question, context) => [...first.plan(question, context), ...second.plan(question, context)],
    start: async (context) => {
      const tryFirst = await first.start(context);
      const trySecond = await second.start(context);
      return async (question) => {
        const tried = await tryFirst(question);
        if (tried.isSure) return tried;
        const fallback = await trySecond(question);
        const note: Step = { kind: 'note', text: why[context.setup.language] };
        return { ...fallback, trace: [...tried.trace, note, ...fallback.trace] };
      };
    },
  };
}

export const reactCotSc = orElse(
  react,
  cotSc,
  both(
    'The search ran out of steps, so a vote takes over.',
    'La recherche a épuisé ses étapes, et un vote prend le relais.',
  ),
);

export const cotScReact = orElse(
  cotSc,
  react,
  both(
    'No answer has half of the votes, so a search takes over.',
    'Aucune réponse n’a la moitié des voix, et une recherche prend le relais.',
  ),
);
