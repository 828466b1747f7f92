import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Router } from 'express';

const SWAGGER_FOLDER = dirname(createRequire(import.meta.url).resolve('swagger-ui-dist/package.json'));

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>API · Palmares</title>
    <link rel="icon" href="/favicon.svg" />
    <link rel="stylesheet" href="/api/docs/swagger-ui.css" />
    <link rel="stylesheet" href="/api/docs/colours.css" />
  </head>
  <body>
    <div id="docs"></div>
    <script src="/api/docs/swagger-ui-bundle.js"></script>
    <script src="/api/docs/start.js"></script>
  </body>
</html>`;

/** Files of their own, since the content security policy allows nothing inline. */
const COLOURS = `
  /* The stock colours lack contrast. */
  body { margin: 0; background: #fff; }
  .swagger-ui .opblock .opblock-summary .opblock-summary-method, .swagger-ui .info .title small,
  .swagger-ui .info .title small.version-stamp { background: #2b3a55 !important; }
  .swagger-ui .info a, .swagger-ui .btn.authorize { color: #1450a3; border-color: #1450a3; }
  .swagger-ui .btn.authorize svg { fill: #1450a3; }
`;

const START = `SwaggerUIBundle({
  url: '/api/openapi.json',
  dom_id: '#docs',
  // Deep links would nest a link in each route's button, which screen readers cannot announce.
  deepLinking: false,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  async requestInterceptor(request) {
    const { csrfToken } = await (await fetch('/api/session')).json();
    if (csrfToken) request.headers['x-csrf-token'] = csrfToken;
    return request;
  },
});`;

/** Swagger UI over the OpenAPI document, to mount at /api/docs. */
export function apiDocs(): Router {
  const router = Router();
  router.get('/', (_, response) => void response.type('html').send(PAGE));
  router.get('/start.js', (_, response) => void response.type('js').send(START));
  router.get('/colours.css', (_, response) => void response.type('css').send(COLOURS));
  for (const file of ['swagger-ui.css', 'swagger-ui-bundle.js']) {
    router.get(`/${file}`, (_, response) => response.sendFile(file, { root: SWAGGER_FOLDER }));
  }
  return router;
}
