import { type Command, InvalidArgumentError, type Option } from 'commander';
import { LANGUAGES, type Localized } from '../../evaluation/language.js';
import { KEY_RULES, MATCHING_RULES, RESOLVE_RULES } from '../../evaluation/rules.js';
import { TASK_TABLES } from '../../formats/task-tables.js';
import { DEFAULT_CHECKED_QUESTIONS } from '../../grading/limits.js';
import { loadPatternScorer } from '../kind-commands.js';
import { say } from '../output.js';
import { expandFiles } from './file-patterns.js';
import { addGraderOptions } from './grade/options.js';
import { count, json, judgments, kindOptions, maxAnswers, option, questions } from './options.js';
import type { ScorePackageOptions } from './package/score-package.js';
import { addReadingOptions } from './reading-options.js';
import type { FileOptions, InputOptions } from './score.js';

type Given = Partial<FileOptions & ScorePackageOptions & { qrels: string }>;

/** A package brings its own questions and rules. */
const RULE_OPTIONS = [
  'questions',
  'maxAnswers',
  'judges',
  'resolve',
  'matching',
  'key',
  'second',
  'language',
  'kind',
  'set',
  'measure',
  ...TASK_TABLES,
];
const MOST_TRIALS = 1_000_000;

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      say({ en: `Give a whole number from ${least} to ${most}.`, fr: `Donnez un entier de ${least} à ${most}.` }),
    );
  };
}

/** A command that reads runs with their questions and judgments, or with a package. */
function judgedCommand(program: Command, name: string, runs: '<runs...>' | '[runs...]'): Command {
  const own = [
    questions(),
    judgments(),
    option('--package <path>', {
      en: 'an evaluation package or a campaign folder, in place of the questions; --judgments then adds to its own',
      fr: 'un paquet d’évaluation ou un dossier de campagne, à la place des questions ; --judgments complète alors les siens',
    }).conflicts(RULE_OPTIONS),
    option('--task <id>', { en: 'the package’s task', fr: 'la tâche du paquet' }).conflicts('questions'),
    ...kindOptions(),
    option('--measure <name>', {
      en: 'the measure that ranks the runs, such as macro_f1 (default: the kind’s first)',
      fr: 'la mesure qui classe les runs, par exemple macro_f1 (par défaut : la première du genre)',
    }),
    maxAnswers(),
    option('--key <rule>', {
      en: 'only: the known answers give every verdict; first: they accept their matches, and --judgments has the rest',
      fr: 'only : le corrigé donne tous les verdicts ; first : il accepte ce qui y figure, et --judgments donne le reste',
    }).choices(KEY_RULES),
    option('--judges <n>', {
      en: 'labels that an item needs (default: 2)',
      fr: 'jugements requis par item (par défaut : 2)',
    }).argParser(count),
    option('--second <model>', {
      en: 'a model of --judgments that stands in for the second judge where it gave the first one’s label',
      fr: 'un modèle de --judgments qui tient lieu de second juge là où il a jugé comme le premier',
    }).conflicts('patterns'),
    option('--resolve <rule>', {
      en: 'what settles a disagreement that no adjudicator has; adjudicate, the default, leaves it pending',
      fr: 'ce qui tranche un désaccord sans arbitrage ; adjudicate, par défaut, le laisse en attente',
    }).choices(RESOLVE_RULES),
    option('--matching <rule>', {
      en: 'loose lends a verdict to answers that differ only in punctuation and articles',
      fr: 'loose prête un verdict aux réponses qui ne diffèrent que par la ponctuation et les articles',
    }).choices(MATCHING_RULES),
    option('--language <code>', {
      en: 'the language of the answers, for loose matching, EM and F1 (en by default), and of the workbook',
      fr: 'la langue des réponses, pour --matching loose, EM et F1 (en par défaut), et du classeur',
    }).choices(LANGUAGES),
    json(),
  ];
  const files = say({ en: 'TSV, CSV, xlsx or JSON files', fr: 'des fichiers TSV, CSV, xlsx ou JSON' });
  const command = addReadingOptions(program.command(name), 'runs').argument(runs, files, expandFiles);
  for (const one of own) command.addOption(one);
  return command;
}

function misused(command: Command, message: Localized): never {
  command.error(say(message));
}

async function isJudged(given: Given): Promise<boolean> {
  return given.judgments !== undefined || !(await import('./kind-input.js')).needsJudgments(given);
}

async function inputOf(runs: string[], given: Given, command: Command): Promise<InputOptions> {
  const hasFiles = runs.length > 0 && given.questions !== undefined && (await isJudged(given));
  if (given.package !== undefined || hasFiles) return given as InputOptions;
  misused(command, {
    en: 'Give runs with --questions and --judgments or --key, or give --package.',
    fr: 'Indiquez des runs avec --questions et --judgments ou --key, ou indiquez --package.',
  });
}

const sampleOption = (): Option =>
  option('--sample <file>', {
    en: 'a table with a "question" column, drawn at random: scores are estimated from the verdicts on these questions, and narrowed by the labels of --model in the judgments',
    fr: 'une table à colonne « question », tirée au hasard : les scores sont estimés d’après les verdicts sur ces questions, et resserrés par les jugements de --model dans la table',
  });

function refuseLoneModel({ model, sample, endpoint }: Given, command: Command): void {
  if (model === undefined || sample !== undefined || endpoint !== undefined) return;
  misused(command, {
    en: 'A model’s labels give no score by themselves. Add --sample, with the questions that people judged.',
    fr: 'Les jugements d’un modèle ne donnent aucun score à eux seuls. Ajoutez --sample, avec les questions jugées par des personnes.',
  });
}

function checkGraderOptions(given: Given, command: Command): void {
  const { endpoint, model, package: path, corpus, estimate, checkQuestions, sample } = given;
  const isAsked = [endpoint, corpus, estimate, checkQuestions, sample ? undefined : path && model].some(
    (one) => one !== undefined,
  );
  if (!isAsked || [endpoint, model, path].every((one) => one !== undefined)) return;
  misused(command, {
    en: 'To score with a model grader, give --package, --endpoint and --model.',
    fr: 'Pour évaluer avec un modèle, indiquez --package, --endpoint et --model.',
  });
}

async function score(runs: string[], given: Given, command: Command): Promise<void> {
  const { qrels, questions: asked, judgments: judged, patterns, package: path } = given;
  checkGraderOptions(given, command);
  refuseLoneModel(given, command);
  if (qrels !== undefined) return (await import('./score-qrels.js')).scoreWithQrels(runs, { ...given, qrels });
  if (path !== undefined)
    return (await import('./package/score-package.js')).scoreWithPackage(runs, { ...given, package: path });
  if (asked !== undefined && patterns === undefined && (await isJudged(given))) {
    return (await import('./score.js')).score(runs, { ...given, questions: asked });
  }
  if (asked !== undefined && patterns !== undefined && judged === undefined && given.xlsx === undefined) {
    return (await loadPatternScorer()).scoreByPatterns(runs, { ...given, questions: asked, patterns });
  }
  if (asked !== undefined && given.kind !== undefined) {
    misused(command, {
      en: 'People judge this kind of task: give --judgments.',
      fr: 'Ce genre de tâche est jugé par des personnes : indiquez --judgments.',
    });
  }
  misused(command, {
    en: 'Give --questions and --judgments to score answers, or --qrels to score documents. --key only scores them by the known answers, without --judgments. You can also give --package, or --questions and --patterns without --judgments and --xlsx.',
    fr: 'Indiquez --questions et --judgments pour évaluer des réponses, ou --qrels pour évaluer des documents. --key only évalue les réponses d’après le corrigé, sans --judgments. Vous pouvez aussi indiquer --package, ou --questions et --patterns sans --judgments ni --xlsx.',
  });
}

export function registerScoringCommands(program: Command): void {
  const scoring = judgedCommand(program, 'score', '<runs...>')
    .description(say({ en: 'score and rank runs, offline', fr: 'évaluer et classer des runs, hors ligne' }))
    .addOption(
      option('--qrels <file>', {
        en: 'TREC qrels: the runs are then TREC rankings of documents',
        fr: 'des qrels TREC : les runs sont alors des classements TREC de documents',
      }).conflicts([...RULE_OPTIONS, 'judgments', 'package', 'task', 'patterns', 'unjudged', 'xlsx']),
    )
    .addOption(
      option('--patterns <file>', {
        en: 'answer patterns, in place of the judgments or for a package’s estimate',
        fr: 'des motifs de réponse, à la place des jugements ou pour l’estimation d’un paquet',
      }).conflicts(['kind', 'key', 'measure']),
    )
    .addOption(option('--case-sensitive', { en: 'patterns heed case', fr: 'les motifs respectent la casse' }))
    .addOption(
      option('--unjudged <file>', {
        en: 'with --package, write what is left to judge (.tsv, .csv, .xlsx or .jsonl)',
        fr: 'avec --package, écrire ce qui reste à juger (.tsv, .csv, .xlsx ou .jsonl)',
      }).conflicts('questions'),
    )
    .addOption(option('--xlsx <file>', { en: 'also write a workbook', fr: 'écrire aussi un classeur' }))
    .addOption(sampleOption().conflicts(['qrels', 'patterns', 'endpoint']))
    .action(score);
  scoring.optionsGroup(say({ en: 'With --package and a model grader:', fr: 'Avec --package et un modèle qui juge :' }));
  addGraderOptions(scoring, { optional: true }).addOption(
    option('--check-questions <n>', {
      en: `the judged questions on which its error is measured (default: ${DEFAULT_CHECKED_QUESTIONS})`,
      fr: `les questions jugées sur lesquelles son erreur est mesurée (par défaut : ${DEFAULT_CHECKED_QUESTIONS})`,
    }).argParser(count),
  );

  judgedCommand(program, 'compare', '[runs...]')
    .description(
      say({ en: 'test the differences between runs, offline', fr: 'tester les écarts entre runs, hors ligne' }),
    )
    .addOption(
      option('--trials <n>', { en: 'random trials (default: 10000)', fr: 'tirages (par défaut : 10000)' }).argParser(
        between(1, MOST_TRIALS),
      ),
    )
    .addOption(
      option('--seed <n>', { en: 'their seed (default: 42)', fr: 'leur graine (par défaut : 42)' }).argParser(
        between(0, 2 ** 32 - 1),
      ),
    )
    .addOption(sampleOption())
    .addOption(
      option('--model <name>', { en: 'with --sample, a model’s name', fr: 'avec --sample, le nom d’un modèle' }),
    )
    .action(async (runs: string[], given: Given, command: Command) => {
      refuseLoneModel(given, command);
      const options = await inputOf(runs, given, command);
      return (await import('./compare.js')).compare(runs, options);
    });

  judgedCommand(program, 'diagnose', '[runs...]')
    .description(
      say({
        en: 'examine the questions and the judgments, offline',
        fr: 'examiner les questions et les jugements, hors ligne',
      }),
    )
    .action(async (runs: string[], given: Given, command: Command) => {
      const options = await inputOf(runs, given, command);
      return (await import('./diagnose.js')).diagnose(runs, options);
    });
}
