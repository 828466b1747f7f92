import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import type { NestExpressApplication } from '@nestjs/platform-express';
import express, { type NextFunction, type Request, type Response } from 'express';
import helmet from 'helmet';
import type { DataSource } from 'typeorm';
import { loginMiddleware } from '../accounts/logins.js';
import { Metrics } from '../operations/metrics.service.js';
import type { Config } from '../platform/config.js';
import { traceRequests } from '../platform/http/request-log.js';
import { notFound } from '../platform/refusal.js';
import { apiDocs } from './api-docs.js';

const UI_FOLDER = fileURLToPath(new URL('../../ui', import.meta.url));

function nonceOf(response: ServerResponse): string {
  return (((response as Response).locals as { nonce?: string }).nonce ??= randomBytes(16).toString('base64'));
}

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'none'"],
      scriptSrc: ["'self'"],
      // The component library writes its theme into style elements, which carry the page's nonce.
      styleSrc: ["'self'", (_: IncomingMessage, response: ServerResponse): string => `'nonce-${nonceOf(response)}'`],
      // A chart becomes a PNG by way of a data address.
      imgSrc: ["'self'", 'data:'],
      connectSrc: ["'self'"],
      formAction: ["'self'"],
      baseUri: ["'none'"],
      frameAncestors: ["'none'"],
    },
  },
  xFrameOptions: { action: 'deny' },
  // A lab's server may well speak plain HTTP; TLS and its headers are the proxy's job.
  strictTransportSecurity: false,
});

function noStore(_: Request, response: Response, next: NextFunction): void {
  response.setHeader('Cache-Control', 'no-store');
  next();
}

/** Every address that is neither the API's nor an asset's is a page of the React app. */
async function appPage(request: Request, response: Response, next: NextFunction): Promise<void> {
  if (!['GET', 'HEAD'].includes(request.method) || /^\/(api|assets)(\/|$)/i.test(request.path)) return next();
  const page = await readFile(`${UI_FOLDER}/index.html`, 'utf8');
  response.set('Cache-Control', 'no-cache').type('html');
  response.send(page.replace('<title>', `<meta name="style-nonce" nonce="${nonceOf(response)}" /><title>`));
}

/** A monitor may send its token everywhere, and checking a token or a cookie takes the database. */
function anonymously({ headers }: Request, _: Response, next: NextFunction): void {
  delete headers.authorization;
  delete headers.cookie;
  next();
}

function statusOnly(request: Request, _: Response, next: NextFunction): void {
  next(/^\/api\/(health|health\/live|metrics)$/.test(request.path) ? undefined : notFound());
}

export async function configureWeb(
  app: NestExpressApplication,
  config: Config,
  dataSource: DataSource,
  role: 'server' | 'worker',
): Promise<void> {
  const proxies = config.env.PALMARES_TRUSTED_PROXIES;
  const metrics = app.get(Metrics);
  app.set('trust proxy', proxies);
  app.set('etag', false);
  app.use(
    traceRequests(proxies > 0, (answered) => metrics.record(answered)),
    securityHeaders,
  );
  if (role === 'worker') app.use(statusOnly);
  app.use('/assets', express.static(`${UI_FOLDER}/assets`, { immutable: true, maxAge: '1y' }));
  app.use(express.static(UI_FOLDER, { index: false }), appPage);
  app.use('/api/health', anonymously);
  app.use('/api/docs', apiDocs());
  app.use('/api', noStore, express.json({ limit: '2mb' }), ...(await loginMiddleware(config, dataSource)));
}
