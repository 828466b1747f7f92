import type { Command } from 'commander';
import type { Localized } from '../../../evaluation/language.js';
import { addReadingOptions } from '../../offline/reading-options.js';
import { say } from '../../output.js';
import type { ImportOptions, TaskOptions } from './manage.js';

export function registerModelLabelCommands(program: Command): void {
  const group = program
    .command('model-labels')
    .description(say({ en: 'Manage a task’s labels from models', fr: 'Gérer les jugements de modèles d’une tâche' }));
  const command = (name: string, description: Localized): Command =>
    group
      .command(name)
      .description(say(description))
      .requiredOption('--campaign <id>', say({ en: 'the campaign', fr: 'la campagne' }))
      .requiredOption('--task <id>', say({ en: 'the task', fr: 'la tâche' }))
      .option('--json', say({ en: 'print one JSON object', fr: 'afficher un objet JSON' }));

  addReadingOptions(
    command('import <table>', {
      en: 'Import a table of judgments whose role is "model"',
      fr: 'Importer une table de jugements dont le rôle est « model »',
    }),
  ).action(async (table: string, options: ImportOptions) => (await import('./manage.js')).importLabels(table, options));

  command('list', { en: 'List the models', fr: 'Lister les modèles' }).action(async (options: TaskOptions) =>
    (await import('./manage.js')).listModels(options),
  );

  command('report', {
    en: 'Compare each model with the verdicts',
    fr: 'Comparer chaque modèle aux verdicts',
  }).action(async (options: TaskOptions) => (await import('./report.js')).printReport(options));

  command('export <model>', { en: 'Save a model’s labels', fr: 'Enregistrer les jugements d’un modèle' })
    .requiredOption('--out <file>', say({ en: 'a file of JSON Lines', fr: 'un fichier JSON Lines' }))
    .action(async (model: string, options: TaskOptions & { out: string }) =>
      (await import('./manage.js')).exportLabels(model, options),
    );

  command('remove <model>', { en: 'Remove a model’s labels', fr: 'Supprimer les jugements d’un modèle' })
    .option('--yes', say({ en: 'go on despite the consequences', fr: 'continuer malgré les conséquences' }))
    .action(async (model: string, options: TaskOptions & { yes?: boolean }) =>
      (await import('./manage.js')).removeLabels(model, options),
    );
}
