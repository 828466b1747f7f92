import { type Command, InvalidArgumentError } from 'commander';
import { StartupError } from '../../platform/startup-error.js';
import type { Running, ServeOptions, Serving } from '../../server/start.js';
import { CliRefusal, say } from '../output.js';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError(say({ en: 'Give a number up to 65535.', fr: 'Donnez un nombre jusqu’à 65535.' }));
}

function announce({ url, setupLink, demoLinks }: Serving): void {
  const lines = [''];
  if (demoLinks.length > 0) {
    lines.push(
      say({
        en: 'Demo accounts. Each link signs you in once, and a restart prints new ones:',
        fr: 'Comptes de démonstration. Chaque lien sert une fois ; un redémarrage en donne de nouveaux :',
      }),
      ...demoLinks.map(({ login, link }) => `  ${login.padEnd(12)} ${link}`),
      '',
    );
  }
  if (setupLink) {
    const heading = say({ en: 'To create the first administrator:', fr: 'Pour créer le premier administrateur :' });
    lines.push(heading, `  ${setupLink}`, '');
  }
  lines.push(say({ en: `Palmares is ready at ${url}`, fr: `Palmares est prêt sur ${url}` }));
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Loads the server only now, so that the other commands never load Nest. */
async function launch<Started extends Running>(
  start: (server: typeof import('../../server/start.js')) => Promise<Started>,
): Promise<Started> {
  try {
    const running = await start(await import('../../server/start.js'));
    let stopping: Promise<void> | undefined;
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.on(signal, () => void (stopping ??= running.stop().finally(() => process.exit())));
    }
    return running;
  } catch (error) {
    throw error instanceof StartupError ? new CliRefusal(error.message) : error;
  }
}

export function registerServerCommands(program: Command): void {
  program
    .command('serve')
    .description(say({ en: 'Serve the site and its API', fr: 'Servir le site et son API' }))
    .option('--port <number>', say({ en: 'port to listen on', fr: 'port d’écoute' }), parsePort, 3000)
    .option('--host <host>', say({ en: 'address to listen on', fr: 'adresse d’écoute' }), '127.0.0.1')
    .option(
      '--data <folder>',
      say({ en: 'embedded database, unless DATABASE_URL is set', fr: 'base intégrée, à défaut de DATABASE_URL' }),
      'data',
    )
    .option('--demo', say({ en: 'load the demo into an empty database', fr: 'charger la démo dans une base vide' }))
    .action(async (options: ServeOptions) => announce(await launch((server) => server.serve(options))));

  program
    .command('worker')
    .description(say({ en: 'Run jobs for the servers on DATABASE_URL', fr: 'Traiter les travaux de DATABASE_URL' }))
    .action(async () => {
      await launch((server) => server.work());
      process.stderr.write(`${say({ en: 'The worker is ready.', fr: 'Le processus de travail est prêt.' })}\n`);
    });
}
