import { type Command, InvalidArgumentError, Option } from 'commander';
import { say } from '../output.js';
import { addReadingOptions, encodingHelp, parseEncoding } from '../offline/reading-options.js';
import type { ApplyOptions } from './apply.js';
import { registerCampaignCommands } from './campaign/commands.js';
import { registerCorpusCommands } from './corpus/commands.js';
import type { DownloadOptions } from './download.js';
import type { ExportOptions } from './export.js';
import type { SubmitOptions } from './submit.js';
import type { VerifyOptions } from './verify.js';

function addSide(value: string, earlier: string[] = []): string[] {
  if (/^(\w+=)?(server|folder)$/.test(value)) return [...earlier, value];
  throw new InvalidArgumentError(
    say({ en: 'Give server, folder, ID=server or ID=folder.', fr: 'Indiquez server, folder, ID=server ou ID=folder.' }),
  );
}

/** Each command loads its code when it runs, which keeps the others quick to start. */
export function registerRemoteCommands(program: Command): void {
  const json = say({ en: 'print one JSON object', fr: 'afficher un objet JSON' });

  program
    .command('login [url]')
    .description(
      say({
        en: 'Sign in to a server, for the next commands',
        fr: 'Se connecter à un serveur, pour les commandes suivantes',
      }),
    )
    .option(
      '--token <token>',
      say({ en: 'an API token, in place of a password', fr: 'un jeton d’API, au lieu d’un mot de passe' }),
    )
    .action(async (url: string | undefined, options: { token?: string }) =>
      (await import('./login.js')).login(url, options),
    );

  program
    .command('logout')
    .description(say({ en: 'Forget the stored sign-in', fr: 'Oublier la connexion enregistrée' }))
    .action(async () => (await import('./login.js')).logout());

  const campaigns = program
    .command('campaign')
    .description(say({ en: 'Manage campaigns on a server', fr: 'Gérer les campagnes d’un serveur' }));
  registerCampaignCommands(program, campaigns);
  campaigns
    .command('apply <folder>')
    .description(say({ en: 'Create or update a campaign from its folder', fr: 'Créer ou mettre à jour une campagne' }))
    .option('--yes', say({ en: 'go on despite the consequences', fr: 'continuer malgré les conséquences' }))
    .option(
      '--keep <side>',
      say({
        en: 'server or folder: the side that wins the conflicts; or ID=SIDE for one, as often as needed',
        fr: 'server ou folder : le côté qui l’emporte dans les conflits ; ou ID=CÔTÉ pour un seul, autant de fois qu’il faut',
      }),
      addSide,
    )
    .option('--encoding <name>', encodingHelp(), parseEncoding)
    .option('--json', json)
    .action(async (folder: string, options: ApplyOptions) =>
      (await import('./apply.js')).applyCampaign(folder, options),
    );

  registerCorpusCommands(program);

  addReadingOptions(program.command('submit <run>'))
    .description(say({ en: 'Upload a run and wait for its check', fr: 'Déposer un run et attendre sa vérification' }))
    .requiredOption('--campaign <id>', say({ en: 'the campaign', fr: 'la campagne' }))
    .requiredOption('--task <id>', say({ en: 'the task', fr: 'la tâche' }))
    .option(
      '--name <name>',
      say({ en: "the run's name (default: the file's)", fr: 'son nom (par défaut, celui du fichier)' }),
    )
    .option('--team <name>', say({ en: 'for organizers: the team', fr: 'pour un organisateur : l’équipe' }))
    .option(
      '--new-team',
      say({ en: 'create that team if there is none', fr: 'créer cette équipe si elle n’existe pas' }),
    )
    .option('--check', say({ en: 'only check the run, and keep nothing', fr: 'vérifier le run sans le déposer' }))
    .option('--description <text>', say({ en: 'how the system works', fr: 'le fonctionnement du système' }))
    .addOption(
      new Option('--method <method>', say({ en: 'how the run was made', fr: 'le mode de production du run' })).choices([
        'automatic',
        'manual',
      ]),
    )
    .option('--resources <text>', say({ en: 'the outside resources used', fr: 'les ressources externes utilisées' }))
    .option('--share', say({ en: 'allow the run to be shared', fr: 'autoriser le partage du run' }))
    .option('--json', json)
    .action(async (run: string, options: SubmitOptions) => (await import('./submit.js')).submitRun(run, options));

  program
    .command('download <campaign>')
    .description(
      say({
        en: "Download a task's corpus, questions and files",
        fr: 'Télécharger le corpus, les questions et les fichiers d’une tâche',
      }),
    )
    .requiredOption('--task <id>', say({ en: 'the task', fr: 'la tâche' }))
    .option('--out <folder>', say({ en: 'where to write them', fr: 'le dossier où les écrire' }), '.')
    .option('--accept-licence', say({ en: 'accept their licences', fr: 'accepter leurs licences' }))
    .option('--json', json)
    .action(async (campaign: string, options: DownloadOptions) =>
      (await import('./download.js')).downloadTask(campaign, options),
    );

  program
    .command('results <campaign>')
    .description(say({ en: "Print a campaign's scores", fr: 'Afficher les scores d’une campagne' }))
    .option('--task <id>', say({ en: 'only this task', fr: 'cette tâche seulement' }))
    .option('--json', json)
    .action(async (campaign: string, options: { task?: string; json?: boolean }) =>
      (await import('./results.js')).showResults(campaign, options),
    );

  program
    .command('verify [campaign]')
    .description(
      say({
        en: 'Compute the scores again from the judgments, and compare them with the stored ones',
        fr: 'Recalculer les scores à partir des jugements, et les comparer à ceux qui sont enregistrés',
      }),
    )
    .option('--task <id>', say({ en: 'only this task', fr: 'cette tâche seulement' }))
    .option(
      '--rebuild',
      say({ en: 'first make the stored scores again', fr: 'refaire d’abord les scores enregistrés' }),
    )
    .option('--json', json)
    .action(async (campaign: string | undefined, options: VerifyOptions) =>
      (await import('./verify.js')).verifyScores(campaign, options),
    );

  program
    .command('export <campaign>')
    .description(say({ en: "Download a campaign's results", fr: 'Télécharger les résultats d’une campagne' }))
    .option('--xlsx <file>', say({ en: 'as a spreadsheet', fr: 'sous forme de classeur' }))
    .option('--csv <file>', say({ en: 'every score, one a line', fr: 'tous les scores, un par ligne' }))
    .option('--latex <file>', say({ en: 'the rankings, as LaTeX tables', fr: 'les classements, en tableaux LaTeX' }))
    .option('--markdown <file>', say({ en: 'the same in Markdown', fr: 'les mêmes en Markdown' }))
    .option('--trec <folder>', say({ en: 'qrels and runs for trec_eval', fr: 'des qrels et des runs pour trec_eval' }))
    .option('--package <file>', say({ en: 'the evaluation package, a zip', fr: 'le paquet d’évaluation, un zip' }))
    .option('--with-corpus', say({ en: 'put the corpus in the package', fr: 'mettre le corpus dans le paquet' }))
    .option(
      '--task <id>',
      say({
        en: 'only this task; a package can take several, and by default holds those with final results',
        fr: 'cette tâche seulement ; un paquet en accepte plusieurs, et contient par défaut celles aux résultats définitifs',
      }),
      (id: string, earlier: string[] = []) => [...earlier, id],
    )
    .option(
      '--yes',
      say({
        en: 'package a named task whose results are not final',
        fr: 'mettre dans le paquet une tâche nommée dont les résultats ne sont pas définitifs',
      }),
    )
    .action(async (campaign: string, options: ExportOptions, command: Command) => {
      const { EXPORT_TARGETS, exportCampaign } = await import('./export.js');
      const targets = EXPORT_TARGETS.filter((target) => target in options);
      if (new Set(options.task).size > 1 && targets.some((target) => target !== 'package')) {
        command.error(
          say({ en: 'Only --package takes several tasks.', fr: 'Seul --package accepte plusieurs tâches.' }),
        );
      }
      if (targets.length > 0) return exportCampaign(campaign, options);
      const flags = EXPORT_TARGETS.map((target) => `--${target}`).join(', ');
      command.error(say({ en: `Give one or more of ${flags}.`, fr: `Indiquez au moins une option parmi ${flags}.` }));
    });
}
