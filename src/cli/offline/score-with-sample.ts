import type { InputProblems } from './inputs.js';
import { type Loaded, type SampleOptions, type Scored, scoreLoaded } from './scored.js';

/** With estimates, if the options or the campaign give a sample. */
export async function scoreWithSample(
  loaded: Loaded,
  options: SampleOptions,
  problems: InputProblems,
): Promise<Scored> {
  const scored = scoreLoaded(loaded);
  if (options.sample === undefined && !loaded.drawn) return scored;
  // Loaded only when it is needed, so that plain scoring starts sooner.
  return (await import('./sample.js')).withSample(scored, options, problems);
}
