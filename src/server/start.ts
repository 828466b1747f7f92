import 'reflect-metadata';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { OneTimeLinks } from '../accounts/one-time-links.service.js';
import { Demo, type DemoLink } from '../imports/demo.service.js';
import { Config } from '../platform/config.js';
import { openDatabase } from '../platform/database/open-database.js';
import { JobQueue } from '../platform/jobs/job-queue.service.js';
import { logger } from '../platform/logger.js';
import { StartupError } from '../platform/startup-error.js';
import { AppModule } from './app.module.js';
import { ENTITIES } from './entities.js';
import { describeApi } from './openapi.js';
import { ApiDocument } from './status.controller.js';
import { configureWeb } from './web.js';

export interface ServeOptions {
  port: number;
  host: string;
  data: string;
  demo?: boolean;
}

export interface Running {
  stop(): Promise<void>;
}

export interface Serving extends Running {
  url: string;
  setupLink: string | null;
  demoLinks: DemoLink[];
}

async function assemble(config: Config): Promise<Running & { app: NestExpressApplication }> {
  // Left alone, the heap grows to four times what is in use, and a large import passes 512 MB.
  setFlagsFromString('--heap-growing-percent=50');
  logger.level = config.env.PALMARES_LOG_LEVEL;
  const database = await openDatabase(config, ENTITIES);
  const app = await NestFactory.create<NestExpressApplication>(AppModule.with(config, database.dataSource), {
    logger: ['error'],
    bodyParser: false,
    abortOnError: false,
  });
  await configureWeb(app, config, database.dataSource);
  let document: object | undefined;
  app.get(ApiDocument).get = (): object => (document ??= describeApi(app));
  await app.init();
  await app.get(JobQueue).start();
  const stop = async (): Promise<void> => {
    await app.close();
    await database.close();
  };
  return { app, stop };
}

/** Node's own 5 minutes would cut off a large file sent in one request. Headers must still come within a minute. */
const REQUEST_MILLISECONDS = 6 * 3_600_000;

async function listen(server: Server, { port, host }: ServeOptions): Promise<string> {
  server.requestTimeout = REQUEST_MILLISECONDS;
  try {
    await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, host, resolve));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'another program uses it. Choose another with --port' : message;
    throw new StartupError(`Cannot listen on ${host}, port ${port}: ${cause}.`);
  }
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
}

export async function serve(options: ServeOptions): Promise<Serving> {
  const config = new Config(options.data, process.env);
  const { app, stop } = await assemble(config);
  try {
    if (options.demo) await app.get(Demo).loadIfEmpty();
    const url = await listen(app.getHttpServer(), options);
    config.publicUrl ||= url;
    const setupLink = await app.get(OneTimeLinks).setupLink();
    return { url, setupLink, demoLinks: options.demo ? await app.get(Demo).signInLinks() : [], stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export async function work(): Promise<Running> {
  const config = new Config('.', process.env);
  if (config.embedded) {
    throw new StartupError('A worker needs DATABASE_URL. With the embedded database, the server runs the jobs itself.');
  }
  return assemble(config);
}
