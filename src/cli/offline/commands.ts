import type { Command } from 'commander';
import { LANGUAGES } from '../../evaluation/language.js';
import { say } from '../output.js';
import type { check } from './check.js';
import { json, kindOptions, maxAnswers, option, questions } from './options.js';
import { addReadingOptions } from './reading-options.js';
import { registerScoringCommands } from './scoring-commands.js';

export function registerOfflineCommands(program: Command): void {
  const checking = addReadingOptions(program.command('check'), 'runs')
    .description(say({ en: 'check a run, offline', fr: 'vérifier un run, hors ligne' }))
    .argument('<run>', say({ en: 'a TSV, CSV, xlsx or JSON file', fr: 'un fichier TSV, CSV, xlsx ou JSON' }))
    .addOption(questions().makeOptionMandatory())
    .addOption(
      option('--corpus <path>', {
        en: 'the corpus (a file, a folder or an archive), to check documents and passages',
        fr: 'le corpus (fichier, dossier ou archive), pour vérifier les documents et les passages',
      }),
    )
    .addOption(maxAnswers())
    .addOption(
      option('--language <code>', {
        en: 'the language to take from multilingual questions (default: en)',
        fr: 'la langue à prendre dans des questions multilingues (par défaut : en)',
      }).choices(LANGUAGES),
    )
    .addOption(json())
    .action(async (...given: Parameters<typeof check>) => (await import('./check.js')).check(...given));
  for (const one of kindOptions()) checking.addOption(one);

  registerScoringCommands(program);
}
