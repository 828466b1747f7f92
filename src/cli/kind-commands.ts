import type { Command } from 'commander';
import { registerNuggetsCommand } from '../kinds/longform/cli/nuggets-command.js';
import { addProbeTableOptions } from '../kinds/probes/cli/table-options.js';
import { registerAgreementCommand } from '../kinds/qa/cli/agreement-command.js';
import type { AgreementReaders } from '../kinds/qa/cli/agreement.js';
import { registerBaselineCommand } from '../kinds/qa/cli/baseline-command.js';
import type { Estimate } from './offline/package/estimate.js';
import { registerConvertCommand } from '../kinds/qa/cli/convert-command.js';

/** By kind: the tables that `agreement` reads, beside those of question answering. */
const AGREEMENT_READERS: AgreementReaders = {
  rating: async (...given) => (await import('../kinds/rating/cli/agreement.js')).agreementInRatings(...given),
};

/** The commands that belong to one kind of task. Each is in its kind's `cli` folder. */
export const KIND_COMMANDS: ((program: Command) => void)[] = [
  (program) => registerAgreementCommand(program, AGREEMENT_READERS),
  registerBaselineCommand,
  registerConvertCommand,
  registerNuggetsCommand,
];

/** Each adds to `init` the options that are named after a kind's `questionTables`. */
export const QUESTION_TABLE_OPTIONS: ((init: Command) => void)[] = [addProbeTableOptions];

/** By kind: guesses at the scores that a package's new runs will get once they are judged. */
export const ESTIMATES: Partial<Record<string, Estimate>> = {
  qa: async (...given) => (await import('../kinds/qa/cli/estimate.js')).estimate(...given),
};

/** What `score --patterns` runs. */
export const loadPatternScorer = (): Promise<typeof import('../kinds/qa/cli/score-patterns.js')> =>
  import('../kinds/qa/cli/score-patterns.js');
