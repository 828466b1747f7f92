import type { Command } from 'commander';
import type { Localized } from '../../../evaluation/language.js';
import { encodingHelp, parseEncoding } from '../../offline/reading-options.js';
import { say } from '../../output.js';
import type { CorpusOptions, MissingOptions, UploadOptions } from './options.js';

export function registerCorpusCommands(program: Command): void {
  const corpus = program
    .command('corpus')
    .description(say({ en: 'Manage corpora on a server', fr: 'Gérer les corpus d’un serveur' }));
  const onTask = (usage: string, description: Localized): Command =>
    corpus
      .command(usage)
      .description(say(description))
      .requiredOption('--campaign <id>', say({ en: 'the campaign', fr: 'la campagne' }))
      .requiredOption('--task <id>', say({ en: 'the task', fr: 'la tâche' }))
      .option('--json', say({ en: 'print one JSON object', fr: 'afficher un objet JSON' }));
  const yes = say({ en: 'go on despite the consequences', fr: 'continuer malgré les conséquences' });

  onTask('upload <path...>', {
    en: 'Give a task its corpus, from a file, an archive or a folder; of an external corpus, pick the cited documents',
    fr: 'Donner son corpus à une tâche (fichier, archive ou dossier) ; d’un corpus externe, extraire les documents cités',
  })
    .option(
      '--replace',
      say({
        en: 'external corpus: also pick the documents that are already there, to correct them',
        fr: 'corpus externe : extraire aussi les documents déjà présents, pour les corriger',
      }),
    )
    .option('--yes', yes)
    .option('--encoding <name>', encodingHelp(), parseEncoding)
    .action(async (paths: string[], options: UploadOptions) =>
      (await import('./upload.js')).uploadCorpus(paths, options),
    );

  onTask('needed', {
    en: 'List the ids of the documents of an external corpus that items wait for',
    fr: 'Lister les identifiants des documents d’un corpus externe que des éléments attendent',
  }).action(async (options: CorpusOptions) => (await import('./needed.js')).listNeeded(options));

  onTask('missing [id...]', {
    en: 'Declare that needed documents do not exist, so that judges get their items; without ids, list those declared',
    fr: 'Déclarer introuvables des documents attendus, pour que les juges aient leurs éléments ; sans identifiant, les lister',
  })
    .option('--all', say({ en: 'all those that are needed', fr: 'tous ceux qui sont attendus' }))
    .option('--undo', say({ en: 'wait for those declared again', fr: 'attendre de nouveau ceux qui ont été déclarés' }))
    .option('--yes', yes)
    .action(async (ids: string[], options: MissingOptions, command: Command) => {
      if ([ids.length > 0, options.all, options.undo].filter(Boolean).length > 1) {
        command.error(
          say({
            en: 'Give only one of: ids, --all, --undo.',
            fr: 'Indiquez soit des identifiants, soit --all, soit --undo.',
          }),
        );
      }
      await (await import('./needed.js')).changeMissing(ids, options);
    });
}
