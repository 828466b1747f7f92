import { type Command } from 'commander';
import { LANGUAGES } from '../../../evaluation/language.js';
import { CONTENTS } from '../../../formats/field/contents.js';
import { NATIVE_FORMS } from '../../../formats/native.js';
import { option } from '../../../cli/offline/options.js';
import { say } from '../../../cli/output.js';
import { addReadingOptions } from '../../../cli/offline/reading-options.js';
import type { ConvertOptions } from './convert.js';

export function registerConvertCommand(program: Command): void {
  addReadingOptions(program.command('convert'))
    .description(
      say({ en: 'write a file in the native form, offline', fr: 'écrire un fichier sous sa forme native, hors ligne' }),
    )
    .argument(
      '<file>',
      say({
        en: 'a table, a corpus, or a TREC QA, SQuAD, PIAF, QALD, BEIR or nuggetizer file',
        fr: 'un tableau, un corpus, ou un fichier TREC QA, SQuAD, PIAF, QALD, BEIR ou nuggetizer',
      }),
    )
    .addOption(
      option('--as <content>', {
        en: 'what it holds (default: told by its content)',
        fr: 'sa nature (par défaut : d’après son contenu)',
      }).choices(CONTENTS),
    )
    .addOption(
      option('--out <file>', {
        en: 'where to write (default: standard output)',
        fr: 'où écrire (par défaut : la sortie standard)',
      }),
    )
    .addOption(
      option('--to <form>', {
        en: 'by default, tsv if --out ends in .tsv, else jsonl',
        fr: 'par défaut, tsv si --out se termine par .tsv, sinon jsonl',
      }).choices(NATIVE_FORMS),
    )
    .addOption(
      option('--questions <file>', {
        en: 'a run’s questions, to find their ids from their text',
        fr: 'les questions d’un run, pour retrouver leurs identifiants d’après leur texte',
      }),
    )
    .addOption(
      option('--language <code>', {
        en: 'the language to take from a multilingual file (default: en)',
        fr: 'la langue à prendre dans un fichier multilingue (par défaut : en)',
      }).choices(LANGUAGES),
    )
    .addOption(
      option('--json', {
        en: 'print the counts as one JSON object; only --out gets the records',
        fr: 'afficher les nombres dans un objet JSON ; seul --out reçoit les données',
      }),
    )
    .action(async (file: string, options: ConvertOptions) => (await import('./convert.js')).convert(file, options));
}
