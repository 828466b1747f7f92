import { fileURLToPath } from 'node:url';
import type { NestExpressApplication } from '@nestjs/platform-express';
import express, { type NextFunction, type Request, type Response } from 'express';
import helmet from 'helmet';
import type { DataSource } from 'typeorm';
import { loginMiddleware } from '../accounts/logins.js';
import type { Config } from '../platform/config.js';
import { apiDocs } from './api-docs.js';

const UI_FOLDER = fileURLToPath(new URL('../../ui', import.meta.url));

function noStore(_: Request, response: Response, next: NextFunction): void {
  response.setHeader('Cache-Control', 'no-store');
  next();
}

/** Every address that is neither the API's nor an asset's is a page of the React app. */
function appPage(request: Request, response: Response, next: NextFunction): void {
  if (!['GET', 'HEAD'].includes(request.method) || /^\/(api|assets)(\/|$)/i.test(request.path)) return next();
  response.sendFile('index.html', { root: UI_FOLDER, headers: { 'Cache-Control': 'no-cache' } });
}

export async function configureWeb(app: NestExpressApplication, config: Config, dataSource: DataSource): Promise<void> {
  app.set('trust proxy', config.env.PALMARES_TRUSTED_PROXIES);
  app.set('etag', false);
  app.use(
    helmet({
      contentSecurityPolicy: {
        directives: {
          // The component library writes its theme into style elements.
          styleSrc: ["'self'", "'unsafe-inline'"],
          fontSrc: ["'self'"],
          // A lab's server may well speak plain HTTP; TLS and its headers are the proxy's job.
          upgradeInsecureRequests: null,
        },
      },
      strictTransportSecurity: false,
    }),
  );
  app.use('/assets', express.static(`${UI_FOLDER}/assets`, { immutable: true, maxAge: '1y' }));
  app.use(express.static(UI_FOLDER, { index: false }), appPage);
  app.use('/api/docs', apiDocs());
  app.use('/api', noStore, express.json({ limit: '2mb' }), ...(await loginMiddleware(config, dataSource)));
}
