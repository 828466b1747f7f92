// Loads as little as it can before the background thread, so that both threads load the application side by side.
import { BackgroundThread } from '../platform/background/background-thread.js';
import { Config } from '../platform/config.js';
import { StartupError } from '../platform/startup-error.js';
import type { Running, ServeOptions, Serving, WorkOptions } from './application.js';
import {
  collectWithoutHelpers,
  keepHeapsTight,
  keepYoungGenerationsSmall,
  saveCompileCache,
  useCompileCache,
} from './runtime.js';

export type { Running, ServeOptions, Serving, WorkOptions };

function loadBackgroundThread(config: Config): BackgroundThread {
  config.doesBackgroundWork = false;
  return new BackgroundThread(new URL('./background.worker.js', import.meta.url));
}

async function loadApplication(): Promise<typeof import('./application.js')> {
  const application = await import('./application.js');
  saveCompileCache();
  return application;
}

export async function serve({ data = 'data', ...options }: ServeOptions): Promise<Serving> {
  const config = new Config(data, process.env);
  if (config.embedded && options.jobs === false)
    throw new StartupError('--no-jobs needs DATABASE_URL, where a worker can run them.');
  useCompileCache();
  keepHeapsTight();
  keepYoungGenerationsSmall();
  collectWithoutHelpers();
  const background = config.env.PALMARES_BACKGROUND_THREAD === 'on' ? loadBackgroundThread(config) : null;
  return (await loadApplication()).startServer(config, background, options);
}

export async function work({ data = 'data', ...options }: WorkOptions): Promise<Running> {
  const config = new Config(data, process.env);
  if (config.embedded) {
    throw new StartupError('A worker needs DATABASE_URL. With the embedded database, the server runs the jobs itself.');
  }
  if (config.env.PALMARES_SMTP_URL && !config.publicUrl) {
    throw new StartupError('PALMARES_PUBLIC_URL must be set, for the links in the mail that a worker writes.');
  }
  useCompileCache();
  keepHeapsTight();
  return (await loadApplication()).startWorker(config, options);
}
