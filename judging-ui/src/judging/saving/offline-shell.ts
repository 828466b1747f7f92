/** The service worker, public/offline-shell.js, serves this cache when the server does not answer. */
const CACHE = 'palmares-shell';
const ASSET = /\/assets\/[^"'\s?]+/g;

async function store(): Promise<void> {
  const page = await fetch('/');
  if (!page.ok) return;
  const loaded = performance.getEntriesByType('resource').map(({ name }) => name);
  const assets = [await page.clone().text(), ...loaded].join(' ').match(ASSET) ?? [];
  const files = new Set([...assets, '/favicon.svg']);
  const cache = await caches.open(CACHE);
  // The page comes last, so that it never names a file that is missing.
  await cache.addAll([...files]);
  await cache.put('/', page);
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (pathname !== '/' && !files.has(pathname)) await cache.delete(request);
  }
  await navigator.serviceWorker.register('/offline-shell.js', { scope: '/c/' });
}

/** Lets the app start without the network. Browsers allow it over HTTPS and on localhost only. */
export function keepShell(): void {
  // Labels do not depend on it: without it, a reload just has to wait for the connection.
  if (import.meta.env.PROD && 'serviceWorker' in navigator) store().catch(() => undefined);
}
