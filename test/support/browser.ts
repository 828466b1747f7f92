import { describe, test } from '@jest/globals';
import { findChromium, HOW_TO_GET_IT } from '../../scripts/lib/chromium.js';

export { launchChromium } from '../../scripts/lib/chromium.js';

/** Like `describe`. Without Chromium the tests are skipped, except in CI, where that is a failure. */
export function describeInBrowser(name: string, body: () => void): void {
  if (findChromium()) {
    describe(name, body);
  } else if (process.env.CI) {
    test(name, () => {
      throw new Error(HOW_TO_GET_IT);
    });
  } else {
    process.stderr.write(`Skipping "${name}". ${HOW_TO_GET_IT}\n`);
    describe.skip(name, body);
  }
}
