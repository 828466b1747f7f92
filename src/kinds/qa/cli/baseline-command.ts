import type { Command } from 'commander';
import { LANGUAGES } from '../../../evaluation/language.js';
import { UNITS } from '../../../evaluation/model.js';
import type { BaselineOptions } from './baseline-offline.js';
import { count, option } from '../../../cli/offline/options.js';
import { addReadingOptions } from '../../../cli/offline/reading-options.js';
import { say } from '../../../cli/output.js';

const STAGES = {
  analysis: { en: 'the analysis of the questions', fr: 'l’analyse des questions' },
  passages: { en: 'the selected passages', fr: 'les passages retenus' },
};

type Given = Partial<BaselineOptions> & { campaign?: string; task?: string };

export function registerBaselineCommand(program: Command): void {
  const command = addReadingOptions(program.command('baseline'))
    .description(
      say({
        en: 'answer questions with the baseline system, offline or on a server',
        fr: 'répondre aux questions avec le système de référence, hors ligne ou sur un serveur',
      }),
    )
    .addOption(option('--questions <file>', { en: 'the table of questions', fr: 'la table des questions' }))
    .addOption(option('--corpus <path>', { en: 'a file, a folder or an archive', fr: 'fichier, dossier ou archive' }))
    .addOption(
      option('--out <file>', { en: 'the run to write (.tsv or .jsonl)', fr: 'le run à écrire (.tsv ou .jsonl)' }),
    )
    .addOption(
      option('--language <code>', {
        en: 'of the corpus and the questions (default: guessed)',
        fr: 'celle du corpus et des questions (par défaut : devinée)',
      }).choices(LANGUAGES),
    )
    .addOption(option('--unit <unit>', { en: 'if only one is judged', fr: 'si une seule est jugée' }).choices(UNITS))
    .addOption(
      option('--max-answers <n>', {
        en: 'answers to a factual or definition question (default: 5)',
        fr: 'réponses par question factuelle ou de définition (par défaut : 5)',
      }).argParser(count),
    )
    .addOption(
      option('--max-passage <n>', {
        en: 'characters in a passage (default: 250)',
        fr: 'caractères par passage (par défaut : 250)',
      }).argParser(count),
    );
  for (const [stage, { en, fr }] of Object.entries(STAGES)) {
    command
      .addOption(option(`--${stage} <file>`, { en: `read ${en} from a file`, fr: `lire ${fr} dans un fichier` }))
      .addOption(option(`--write-${stage} <file>`, { en: `write ${en}`, fr: `écrire ${fr}` }));
  }
  command.addOption(
    option('--answers <file>', { en: 'read the answers from a run', fr: 'lire les réponses dans un run' }),
  );
  const offline = command.options.map((one) => one.attributeName());
  command
    .addOption(
      option('--campaign <id>', { en: 'on a server: the campaign', fr: 'sur un serveur : la campagne' }).conflicts(
        offline,
      ),
    )
    .addOption(
      option('--task <id>', { en: 'on a server: the task', fr: 'sur un serveur : la tâche' }).conflicts(offline),
    )
    .addOption(option('--json', { en: 'print one JSON object', fr: 'afficher un objet JSON' }))
    .action(async (given: Given) => {
      const { campaign, task, questions, corpus, out, json } = given;
      if (campaign && task) return (await import('./baseline-on-server.js')).runOnServer(campaign, task, json);
      if (questions && corpus && out) {
        return (await import('./baseline-offline.js')).baseline({ ...given, questions, corpus, out });
      }
      command.error(
        say({
          en: 'Give --questions, --corpus and --out, or else --campaign and --task.',
          fr: 'Indiquez --questions, --corpus et --out, ou bien --campaign et --task.',
        }),
      );
    });
}
