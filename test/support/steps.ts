import { test } from '@jest/globals';

/** Like `test`, for steps that build on each other: once one fails or times out, the later ones fail at once. */
export function useSteps() {
  let unfinished: string | undefined;
  return (name: string, body: () => Promise<void>) =>
    test(name, async () => {
      if (unfinished) throw new Error(`Not run, since the step "${unfinished}" failed.`);
      unfinished = name;
      await body();
      unfinished = undefined;
    });
}
