#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { StartupError } from '../platform/startup-error.js';
import { MANIFEST } from '../platform/version.js';
import { registerInitCommand } from './convert/commands.js';
import { registerGradeCommand } from './grade-command.js';
import { KIND_COMMANDS } from './kind-commands.js';
import { registerOfflineCommands } from './offline/commands.js';
import { CliRefusal, printed, printJson, printProblems, say } from './output.js';
import { registerRemoteCommands } from './remote/commands.js';
import { registerLeaderboardCommands } from './remote/leaderboard-commands.js';
import { registerModelLabelCommands } from './remote/model-labels/commands.js';
import { registerScorerCommands } from './remote/scorer/commands.js';
import { registerServerCommands } from './server/commands.js';

const EXIT_REFUSED = 1;
const EXIT_USAGE = 2;

function createProgram(): Command {
  // Commands inherit these settings, which must therefore come first.
  const program = new Command('palmares')
    .description(
      say({
        en: 'Runs question-answering evaluation campaigns.',
        fr: 'Conduit des campagnes d’évaluation en questions-réponses.',
      }),
    )
    .version(MANIFEST.version)
    .showHelpAfterError(say({ en: 'Add --help for usage.', fr: 'Ajoutez --help pour le mode d’emploi.' }))
    .exitOverride();
  registerOfflineCommands(program);
  for (const register of KIND_COMMANDS) register(program);
  registerGradeCommand(program);
  registerInitCommand(program);
  registerServerCommands(program);
  registerRemoteCommands(program);
  registerScorerCommands(program);
  registerLeaderboardCommands(program);
  registerModelLabelCommands(program);
  return program;
}

function explain(failure: unknown): void {
  const message = failure instanceof Error ? failure.message : String(failure);
  const problems = failure instanceof CliRefusal ? failure.problems : [];
  const json = process.argv.includes('--json');
  if (json && !printed.json)
    printJson({ error: message, ...(failure instanceof CliRefusal && failure.details), problems });
  else if (!json) printProblems(problems);

  if (failure instanceof CommanderError) return;
  if (failure instanceof CliRefusal || failure instanceof StartupError) process.stderr.write(`${message}\n`);
  else if (process.env['PALMARES_DEBUG']) console.error(failure);
  else {
    const hint = say({ en: 'Set PALMARES_DEBUG=1 for details.', fr: 'Définissez PALMARES_DEBUG=1 pour les détails.' });
    process.stderr.write(`${message}\n${hint}\n`);
  }
}

// A reader such as `head` may leave early. The command still finishes its work, and keeps its exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (failure: NodeJS.ErrnoException) => {
    if (failure.code === 'EPIPE' || failure.code === 'ERR_STREAM_DESTROYED') return;
    process.exitCode = EXIT_REFUSED;
    if (stream === process.stdout) process.stderr.write(`${failure.message}\n`);
  });
}

try {
  await createProgram().parseAsync();
} catch (failure) {
  const askedForHelp = failure instanceof CommanderError && failure.exitCode === 0;
  if (!askedForHelp) {
    explain(failure);
    process.exitCode = failure instanceof CommanderError ? EXIT_USAGE : EXIT_REFUSED;
  }
}
