import type { Command } from 'commander';
import { json, judgments, kind, settings } from '../../../cli/offline/options.js';
import { addReadingOptions } from '../../../cli/offline/reading-options.js';
import { say } from '../../../cli/output.js';
import type { AgreementOptions, AgreementReaders } from './agreement.js';

export function registerAgreementCommand(program: Command, readers: AgreementReaders): void {
  addReadingOptions(program.command('agreement'))
    .description(
      say({ en: 'measure agreement between judges, offline', fr: 'mesurer l’accord entre juges, hors ligne' }),
    )
    .addOption(judgments().makeOptionMandatory())
    .addOption(kind().choices(['qa', ...Object.keys(readers)]))
    .addOption(settings())
    .addOption(json())
    .action(async (options: AgreementOptions) => (await import('./agreement.js')).agreement(options, readers));
}
