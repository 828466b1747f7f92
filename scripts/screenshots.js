import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureBuilt } from './lib/build.js';
import { launchChromium } from './lib/chromium.js';
import { exitWith, root, ScriptError, stopWithNpm } from './lib/commands.js';
import { withDemoServer } from './lib/demo-server.js';
import { stageDemo, watchLoading } from './lib/demo-story.js';
import { SHOTS } from './lib/shots.js';

const MAX_BYTES = 150_000;
const USAGE = 'Usage: npm run screenshots -- [NAME...] [--out DIR] [--width PIXELS] [--dark]';

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { out: { type: 'string' }, width: { type: 'string', default: '1200' }, dark: { type: 'boolean' } },
  });
  const names = SHOTS.map(({ name }) => name);
  if (positionals.some((name) => !names.includes(name)) || !/^[1-9]\d*$/.test(values.width)) {
    throw new ScriptError(`${USAGE}\nThe names are: ${names.join(', ')}.`);
  }
  return {
    shots: SHOTS.filter(({ name }) => positionals.length === 0 || positionals.includes(name)),
    out: values.out ? resolve(values.out) : join(root, 'docs/images'),
    width: Number(values.width),
    colorScheme: values.dark ? 'dark' : 'light',
  };
}

/** A one-time link holds a token, which has no place in the docs. */
async function refuseTokens(page, name) {
  const shown = await page.evaluate(`[...document.querySelectorAll('body, input, textarea')]
    .map((element) => element.value ?? element.innerText).join(' ')`);
  if (/\/(join|welcome|reset|setup)#/.test(shown)) throw new ScriptError(`The shot "${name}" shows a one-time link.`);
}

/** Runs in the page. The server's port changes each time, and means nothing to a reader. */
function showExampleAddress(body) {
  const { origin } = body.ownerDocument.location;
  const replaced = (text) => text.replace(origin, 'https://campaign.example.org');
  for (const input of body.querySelectorAll('input[readonly]')) input.value = replaced(input.value);
  for (const link of body.querySelectorAll('a')) {
    if (link.textContent.startsWith(origin)) link.textContent = replaced(link.textContent);
  }
}

async function take({ name, as, path, prepare, from, height = 760, extraWidth = 0 }, demo, width) {
  const page = await demo.contexts[as].newPage();
  const loaded = watchLoading(page);
  await page.setViewportSize({ width: width + extraWidth, height });
  await page.goto(typeof path === 'function' ? await path(demo) : path);
  await loaded();
  if (prepare) await prepare(page).then(loaded);
  if (from) {
    await page.getByRole('heading', { name: from }).evaluate((heading) => {
      heading.style.scrollMarginTop = '32px';
      heading.scrollIntoView();
    });
  }
  await refuseTokens(page, name);
  await page.locator('body').evaluate(showExampleAddress);
  await page.mouse.move(0, 0);
  const image = await page.screenshot({ animations: 'disabled' });
  await page.close();
  if (image.length > MAX_BYTES) {
    throw new ScriptError(`The shot "${name}" has ${image.length} bytes, over ${MAX_BYTES}: lower its height.`);
  }
  return image;
}

async function main() {
  const { shots, out, width, colorScheme } = readOptions();
  await ensureBuilt();
  await mkdir(out, { recursive: true });
  await withDemoServer(async (server) => {
    const browser = await launchChromium();
    try {
      const demo = await stageDemo(browser, server, { colorScheme });
      for (const shot of shots) {
        const image = await take(shot, demo, width);
        await writeFile(join(out, `${shot.name}.png`), image);
        console.log(`${shot.name}.png: ${Math.round(image.length / 1000)} kB`);
      }
    } finally {
      await browser.close();
    }
  });
}

stopWithNpm();
await main().catch(exitWith);
