import type { Command } from 'commander';
import { addModelOptions } from '../../../cli/offline/model/options.js';
import { json, option, questions } from '../../../cli/offline/options.js';
import { addReadingOptions } from '../../../cli/offline/reading-options.js';
import { say } from '../../../cli/output.js';
import type { OfflineOptions } from './draft-offline.js';

type Given = Omit<OfflineOptions, 'questions' | 'out'> & Partial<OfflineOptions> & { campaign?: string; task?: string };

export function registerNuggetsCommand(program: Command): void {
  const nuggets = program
    .command('nuggets')
    .description(
      say({ en: 'Work on the nuggets of long answers', fr: 'Travailler sur les pépites des réponses longues' }),
    );
  const offline = ['questions', 'nuggets', 'out'];
  const draft = addReadingOptions(nuggets.command('draft [runs...]'), 'runs')
    .description(
      say({
        en: 'Have a model draft nuggets from the answers, for the questions that have none',
        fr: 'Faire proposer des pépites par un modèle, d’après les réponses, pour les questions qui n’en ont pas',
      }),
    )
    .addOption(questions())
    .addOption(option('--nuggets <file>', { en: 'the nuggets written so far', fr: 'les pépites déjà rédigées' }))
    .addOption(
      option('--out <file>', { en: 'a new table (.tsv or .jsonl)', fr: 'une nouvelle table (.tsv ou .jsonl)' }),
    )
    .addOption(
      option('--campaign <id>', { en: 'on a server: the campaign', fr: 'sur un serveur : la campagne' }).conflicts(
        offline,
      ),
    )
    .addOption(
      option('--task <id>', { en: 'on a server: the task', fr: 'sur un serveur : la tâche' }).conflicts(offline),
    );
  addModelOptions(draft)
    .addOption(json())
    .action(async (runs: string[], given: Given) => {
      const { campaign, task, questions, out } = given;
      if (campaign && task && runs.length === 0) {
        return (await import('./draft-on-server.js')).draftOnServer({ campaign, task }, given);
      }
      if (questions && out && runs.length > 0) {
        return (await import('./draft-offline.js')).draftOffline(runs, { ...given, questions, out });
      }
      draft.error(
        say({
          en: 'Give runs, --questions and --out, or else --campaign and --task.',
          fr: 'Indiquez des runs, --questions et --out, ou bien --campaign et --task.',
        }),
      );
    });
}
