import { findChromium } from '../../scripts/lib/chromium.js';
import { describeIf } from './requirements.js';

export { launchChromium } from '../../scripts/lib/chromium.js';

/** Like `describe`. Without Chromium the tests are skipped. */
export function describeInBrowser(name: string, body: () => void): void {
  describeIf(findChromium(), 'Chromium on the PATH, or its path in CHROMIUM')(name, body);
}
