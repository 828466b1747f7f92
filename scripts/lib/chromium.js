import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

// The headless shell is the same engine without the browser's own windows, which cost more than our pages.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const HOW_TO_GET_IT =
  'Browser tests and screenshots need Chromium: install it (on Debian, `apt install chromium`), or set CHROMIUM to its path.';

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** A headless Chromium that makes no request of its own. */
export async function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(HOW_TO_GET_IT);
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-lcd-text',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
