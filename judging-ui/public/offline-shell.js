/* global self, caches */

// When the server does not answer, serves the app's page and files as the judging screen stored them. Never the API.

self.addEventListener('install', () => self.skipWaiting());

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isPage = request.mode === 'navigate';
  if (request.method !== 'GET' || !(isPage || /^\/(assets\/|favicon)/.test(pathname))) return;
  const stored = async (otherwise) => (await caches.match(isPage ? '/' : pathname, { ignoreVary: true })) ?? otherwise;
  event.respondWith(
    fetch(request).then(
      (response) => (response.status >= 500 ? stored(response) : response),
      () => stored(Response.error()),
    ),
  );
});
