import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Browser, Page } from 'playwright-core';
import { stageDemo, watchLoading } from '../../scripts/lib/demo-story.js';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { PASSWORD } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { declaredRoutes, routeOf } from '../support/declared-routes.js';
import { useServer } from '../support/server.js';

const TABLET = { width: 820, height: 1180 };
const PHONE = { width: 390, height: 844 };

/** They open only from a one-time link or in a task that has a practice set, a leaderboard or nuggets. */
const COVERED_ELSEWHERE = {
  '/setup': 'accounts.test.ts',
  '/welcome': 'accounts.test.ts',
  '/join': 'accounts.test.ts',
  '/c/:campaign/t/:task/leaderboard': 'shared-task.test.ts',
  '/public/:campaign/leaderboard/:task': 'shared-task.test.ts',
  '/c/:campaign/t/:task/practice': 'adjudication.test.ts',
  '/c/:campaign/t/:task/nuggets': 'nuggets.test.ts',
  '/c/:campaign/t/:task/second-look': 'second-judge.test.ts',
};

/** Where each person starts: the home page, and the pages to which only a menu or an outside link leads. */
const STARTS = {
  organizer: ['/', '/account', '/c/equer-demo/t/general/corpus?q=fleuve'],
  participant: ['/'],
  'judge-1': ['/'],
  adjudicator: ['/', ...['items', 'classes'].map((view) => `/c/equer-demo/t/general/verdicts/${view}?question=GL2`)],
  administrator: ['/accounts', '/jobs', '/new'],
  visitor: [
    '/sign-in',
    '/forgot-password',
    '/home/equer-demo',
    '/public/equer-demo',
    '/register/equer-demo',
    '/no-such-page',
  ],
};

/** Addresses of one kind get one visit. Only for a participant does an open task differ much from a closed one. */
function kindOf(address: string, person: string) {
  const kind = address.replace(/[0-9a-f-]{36}/, ':id');
  return person === 'participant' ? kind : kind.replace(/\/(general|medical)\b/, '/:task');
}

/** After two frames, in which charts take their new size. */
function sidewaysScroll(page: Page) {
  return page.evaluate<number>(`new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))
    .then(() => document.documentElement.scrollWidth - innerWidth)`);
}

async function linkedPages(page: Page) {
  const links = await page.locator('a[href]').evaluateAll((all: HTMLAnchorElement[]) => all.map(({ href }) => href));
  return links
    .map((link) => new URL(link))
    .filter(({ origin, pathname }) => origin === new URL(page.url()).origin && !pathname.startsWith('/api/'))
    .map(({ pathname }) => pathname);
}

describeInBrowser('every page, on a tablet and on a phone', () => {
  const server = useServer({ demo: true });
  const routes = declaredRoutes();
  const visited = new Set<string>();
  let browser: Browser;
  let contexts;

  beforeAll(async () => {
    browser = await launchChromium();
    const demo = await stageDemo(browser, server, { viewport: TABLET });
    contexts = demo.contexts;
    await ok(server.admin.patch('/api/campaigns/equer-demo/home', { public: true, guidelines: ['general'] }));
    const { user } = await demo.api['judge-2']('GET', '/api/session');
    STARTS.visitor.push((await ok(server.admin.post(`/api/accounts/${user.id}/reset-link`))).link);
    contexts.administrator = await browser.newContext({ baseURL: server.url, locale: 'en-GB', viewport: TABLET });
    const token = /\/setup#(\S+)/.exec(server.output)[1];
    const account = { login: 'administrator', name: 'administrator', password: PASSWORD };
    expect((await contexts.administrator.request.post('/api/setup', { data: { token, account } })).ok()).toBe(true);
  });
  afterAll(() => browser?.close());

  async function faultsMetBy(person: string) {
    const page: Page = await contexts[person].newPage();
    const loaded = watchLoading(page);
    const faults: string[] = [];
    const note = (fault: string) => faults.push(`${new URL(page.url()).pathname}: ${fault}`);
    page.on('pageerror', (error) => note(`uncaught ${error.message}`));
    page.on('console', (message) => message.type() === 'error' && note(`${message.text()} ${message.location().url}`));
    page.on('request', (request) => new URL(request.url()).origin !== server.url && note(`asks for ${request.url()}`));

    // A Map's loop also reaches the entries that are added on the way.
    const queue = new Map<string, string>(STARTS[person].map((address) => [kindOf(address, person), address]));
    for (const address of queue.values()) {
      await page.goto(address);
      await loaded();
      visited.add(routeOf(new URL(page.url()).pathname, routes));
      (await accessibilityViolations(page)).forEach(note);
      for (const viewport of [PHONE, TABLET]) {
        await page.setViewportSize(viewport);
        const excess = await sidewaysScroll(page);
        if (excess > 0) note(`scrolls sideways by ${excess} px at a width of ${viewport.width}`);
      }
      // An administrator's other pages are an organizer's.
      for (const link of person === 'administrator' ? [] : await linkedPages(page)) {
        if (routeOf(link, routes) === '/*' && link !== address) note(`links to ${link}, which is no page`);
        else if (!queue.has(kindOf(link, person))) queue.set(kindOf(link, person), link);
      }
    }
    await page.close();
    return faults;
  }

  test('is accessible, fits, stays on its origin and logs no error, for each role and for a visitor', async () => {
    const people = Object.keys(STARTS);
    const faults = await Promise.all(people.map(faultsMetBy));
    expect(faults.flatMap((found, index) => found.map((fault) => `${people[index]} at ${fault}`))).toEqual([]);
  }, 400_000);

  test('was reached, or is left to another test', () => {
    expect(routes).toContain('/c/:campaign/t/:task/appeals/:appeal');
    expect(routes.filter((route) => !visited.has(route)).sort()).toEqual(Object.keys(COVERED_ELSEWHERE).sort());
  });
});
