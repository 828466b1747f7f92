import type { Command } from 'commander';
import { option } from '../../../cli/offline/options.js';
import { say } from '../../../cli/output.js';

function checkTables(init: Command): void {
  const { triples, templates, kind } = init.opts();
  if (triples === undefined && templates === undefined) return;
  if (triples && templates && kind === 'probes' && init.args.length === 1) return;
  init.error(
    say({
      en: '--triples and --templates go together, with --kind probes and in place of the questions.',
      fr: '--triples et --templates vont ensemble, avec --kind probes et à la place des questions.',
    }),
  );
}

export function addProbeTableOptions(init: Command): void {
  init
    .addOption(
      option('--triples <file>', {
        en: 'with --kind probes, the facts to make questions from',
        fr: 'avec --kind probes, les faits dont tirer les questions',
      }).conflicts('questions'),
    )
    .addOption(
      option('--templates <file>', {
        en: 'the sentences of their relations',
        fr: 'les phrases de leurs relations',
      }).conflicts('questions'),
    )
    .hook('preAction', checkTables);
}
