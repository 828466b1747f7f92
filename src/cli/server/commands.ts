import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Running, ServeOptions, Serving, WorkOptions } from '../../server/start.js';
import { say } from '../output.js';
import type { DataOptions } from './reach-database.js';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError(say({ en: 'Give a number up to 65535.', fr: 'Donnez un nombre jusqu’à 65535.' }));
}

function announce({ url, database, setupLink, demoLinks }: Serving): void {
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
    const heading = say({
      en: 'To create the first administrator, who can start a real campaign:',
      fr: 'Pour créer le premier administrateur, qui pourra lancer une vraie campagne :',
    });
    lines.push(heading, `  ${setupLink}`, '');
  }
  lines.push(say({ en: `The data is in ${database}`, fr: `Les données sont dans ${database}` }));
  lines.push(say({ en: `Palmares is ready at ${url}`, fr: `Palmares est prêt sur ${url}` }));
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Loads the server only now, so that the other commands never load Nest. */
async function launch<Started extends Running>(
  start: (server: typeof import('../../server/start.js')) => Promise<Started>,
): Promise<Started> {
  const running = await start(await import('../../server/start.js'));
  let stopping = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      void running.stop().finally(() => process.exit());
    });
  }
  return running;
}

const option = (flags: string, en: string, fr: string): Option => new Option(flags, say({ en, fr }));
const portOption = (en: string, fr: string): Option => option('--port <number>', en, fr).argParser(parsePort);
const hostOption = (): Option =>
  option('--host <host>', 'address to listen on', 'adresse d’écoute').default('127.0.0.1');
const dataOption = (): Option =>
  option(
    '--data <folder>',
    'the embedded database, unless DATABASE_URL is set (default: data)',
    'la base intégrée, à défaut de DATABASE_URL (par défaut : data)',
  );

export function registerServerCommands(program: Command): void {
  program
    .command('serve')
    .description(say({ en: 'Serve the site and its API', fr: 'Servir le site et son API' }))
    .addOption(portOption('port to listen on', 'port d’écoute').default(3000))
    .addOption(hostOption())
    .addOption(dataOption())
    .addOption(option('--demo', 'load the demo into an empty database', 'charger la démo dans une base vide'))
    .addOption(option('--no-jobs', 'leave the jobs to "palmares worker"', 'laisser les travaux à « palmares worker »'))
    .action(async (options: ServeOptions) => announce(await launch((server) => server.serve(options))));

  program
    .command('worker')
    .description(say({ en: 'Run jobs for the servers on DATABASE_URL', fr: 'Traiter les travaux de DATABASE_URL' }))
    .addOption(
      portOption('answer health checks and metrics on this port', 'servir l’état et les métriques sur ce port'),
    )
    .addOption(hostOption())
    .addOption(option('--data <folder>', 'where to keep search indexes', 'le dossier des index de recherche'))
    .action(async (options: WorkOptions) => {
      const { url } = await launch((server) => server.work(options));
      const ready = say({ en: 'The worker is ready', fr: 'Le processus de travail est prêt' });
      process.stdout.write(url ? `${ready} ${say({ en: 'at', fr: 'sur' })} ${url}\n` : `${ready}.\n`);
    });

  program
    .command('backup <file>')
    .description(say({ en: 'Back up everything, even while serving', fr: 'Tout sauvegarder, même en service' }))
    .addOption(dataOption())
    .action(async (file: string, options: DataOptions) => (await import('./backup.js')).backUp(file, options));

  program
    .command('restore <file>')
    .description(
      say({ en: 'Restore a backup into a new database', fr: 'Restaurer une sauvegarde dans une base neuve' }),
    )
    .addOption(dataOption())
    .action(async (file: string, options: DataOptions) => (await import('./backup.js')).restore(file, options));

  const admin = program
    .command('admin')
    .description(say({ en: 'Manage a server’s administrators', fr: 'Gérer les administrateurs d’un serveur' }));
  admin
    .command('recover [login]')
    .description(
      say({
        en: 'Print a link that sets an administrator’s password',
        fr: 'Afficher un lien pour choisir le mot de passe d’un administrateur',
      }),
    )
    .addOption(
      option('--grant', 'make this login an administrator first', 'faire d’abord de cet identifiant un administrateur'),
    )
    .addOption(dataOption())
    .action(async (login: string | undefined, options: DataOptions & { grant?: boolean }) =>
      (await import('./administrators.js')).recover(login, options),
    );
  admin
    .command('revoke <login>')
    .description(
      say({ en: 'Make an administrator an ordinary account', fr: 'Faire d’un administrateur un compte ordinaire' }),
    )
    .addOption(dataOption())
    .action(async (login: string, options: DataOptions) =>
      (await import('./administrators.js')).revoke(login, options),
    );
}
