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

/** The second method's outcome stands, even if it is no answer. */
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
  both('react ran out of steps, so cot-sc takes over.', 'react a épuisé ses étapes : cot-sc prend le relais.'),
);

export const cotScReact = orElse(
  cotSc,
  react,
  both(
    'No answer of cot-sc has half of the votes, so react takes over.',
    'Aucune réponse de cot-sc n’a la moitié des voix : react prend le relais.',
  ),
);
