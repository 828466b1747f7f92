import type { Command } from 'commander';
import { DEFAULT_REPLY_TOKENS } from '../../../grading/limits.js';
import { addModelOptions, type ModelOptions } from '../model/options.js';
import { count, option } from '../options.js';

export interface GraderOptions extends ModelOptions {
  corpus?: string;
  replyTokens?: number;
}

/** `optional` is for a command that also works without a model. */
export function addGraderOptions(command: Command, { optional = false } = {}): Command {
  const corpus = option('--corpus <path>', {
    en: 'the documents that the model reads (a file, a folder or an archive), unless the package has them',
    fr: 'les documents que lit le modèle (fichier, dossier ou archive), si le paquet ne les a pas',
  });
  const replyTokens = option('--reply-tokens <n>', {
    en: `the longest reply; one that is cut gives no label (default: ${DEFAULT_REPLY_TOKENS})`,
    fr: `la plus longue réponse ; coupée, elle ne donne pas de jugement (par défaut : ${DEFAULT_REPLY_TOKENS})`,
  }).argParser(count);
  return addModelOptions(command.addOption(corpus), { optional }).addOption(replyTokens);
}
