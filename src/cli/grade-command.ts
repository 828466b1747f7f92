import type { Command } from 'commander';
import { both, LANGUAGES } from '../evaluation/language.js';
import { TASK_TABLES } from '../formats/task-tables.js';
import { expandFiles } from './offline/file-patterns.js';
import type { GradeOptions } from './offline/grade/grade-files.js';
import { addGraderOptions } from './offline/grade/options.js';
import { count, json, kindOptions, maxAnswers, option, questions } from './offline/options.js';
import { addReadingOptions } from './offline/reading-options.js';
import { say } from './output.js';

/** A package, like a server, brings its own questions and rules. */
const LOOSE_OPTIONS = ['questions', 'maxAnswers', 'language', 'kind', 'set', ...TASK_TABLES];
const OFFLINE_OPTIONS = ['package', 'judgments', 'corpus', 'guidelines', 'examples', 'only', 'out'];

async function grade(runs: string[], given: GradeOptions & { campaign?: string }, command: Command): Promise<void> {
  const { campaign, task } = given;
  if (campaign !== undefined && task !== undefined && runs.length === 0) {
    return (await import('./remote/grade.js')).gradeOnServer({ ...given, campaign, task });
  }
  if (campaign === undefined && (given.package !== undefined || (given.questions !== undefined && runs.length > 0))) {
    return (await import('./offline/grade/grade-files.js')).gradeFiles(runs, given);
  }
  command.error(
    say({
      en: 'Give runs with --questions, or give --package, or give --campaign and --task without runs.',
      fr: 'Indiquez des runs avec --questions, ou bien --package, ou bien --campaign et --task sans runs.',
    }),
  );
}

export function registerGradeCommand(program: Command): void {
  const own = [
    questions(),
    option(
      '--package <path>',
      both(
        'an evaluation package or a campaign folder, in place of the questions',
        'un paquet d’évaluation ou un dossier de campagne, à la place des questions',
      ),
    ).conflicts(LOOSE_OPTIONS),
    option(
      '--campaign <id>',
      both('a campaign on the server, which then gets the labels', 'une campagne du serveur, qui reçoit les jugements'),
    ).conflicts([...LOOSE_OPTIONS, ...OFFLINE_OPTIONS]),
    option('--task <id>', both('the task of either', 'la tâche de l’un ou de l’autre')).conflicts('questions'),
    ...kindOptions(),
    maxAnswers(),
    option(
      '--judgments <file>',
      both(
        'people’s judgments, so that the model gets the same ballots; it never sees their labels',
        'les jugements de personnes, pour donner au modèle les mêmes bulletins ; il ne les voit jamais',
      ),
    ),
    option('--guidelines <file>', both('the judges’ guidelines, as text', 'les consignes des juges, en texte')),
    option(
      '--examples <file>',
      both(
        'a table of judgments to teach the model with; the column comment gives the reasons',
        'une table de jugements à montrer au modèle ; la colonne comment donne les raisons',
      ),
    ),
    option(
      '--language <code>',
      both('the language of the prompt (default: en)', 'la langue des instructions (par défaut : en)'),
    ).choices(LANGUAGES),
    option(
      '--only <n>',
      both('grade only so many questions, by a seeded draw', 'ne juger que ce nombre de questions, par tirage fixe'),
    ).argParser(count),
    option(
      '--out <file>',
      both(
        'the table of labels: .tsv, .jsonl or .xlsx (default: standard output)',
        'la table des jugements : .tsv, .jsonl ou .xlsx (par défaut : la sortie standard)',
      ),
    ),
    json(),
  ];
  const command = addReadingOptions(program.command('grade'), 'runs')
    .description(say(both('have a language model label the items', 'faire juger les éléments par un modèle de langue')))
    .argument(
      '[runs...]',
      say(both('TSV, CSV, xlsx or JSON files', 'des fichiers TSV, CSV, xlsx ou JSON')),
      expandFiles,
    )
    .action(grade);
  for (const one of own) command.addOption(one);
  addGraderOptions(command);
}
