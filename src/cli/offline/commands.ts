import { type Command, InvalidArgumentError, Option } from 'commander';
import { LANGUAGES, type Localized } from '../../evaluation/language.js';
import { MATCHING_RULES, RESOLVE_RULES } from '../../evaluation/rules.js';
import { parseCount } from '../../formats/values.js';
import { say } from '../output.js';
import { addReadingOptions } from './reading-options.js';
import type { agreement } from './agreement.js';
import type { check } from './check.js';
import type { ScoreOptions } from './score.js';

export function option(flags: string, description: Localized): Option {
  return new Option(flags, say(description));
}

export function count(text: string): number {
  const value = parseCount(text);
  if (value !== null) return value;
  throw new InvalidArgumentError(say({ en: 'Give a whole number, from 1.', fr: 'Donnez un entier, à partir de 1.' }));
}

/** What scoring answers takes, and scoring documents does not. */
const ANSWER_OPTIONS = ['questions', 'judgments', 'maxAnswers', 'judges', 'resolve', 'matching', 'language', 'xlsx'];

async function score(
  runs: string[],
  options: Partial<ScoreOptions> & { qrels?: string },
  command: Command,
): Promise<void> {
  const { qrels, questions, judgments } = options;
  if (qrels !== undefined) return (await import('./score-qrels.js')).scoreWithQrels(runs, { ...options, qrels });
  if (questions !== undefined && judgments !== undefined) {
    return (await import('./score.js')).score(runs, { ...options, questions, judgments });
  }
  command.error(
    say({
      en: 'Give --questions and --judgments to score answers, or --qrels to score documents.',
      fr: 'Indiquez --questions et --judgments pour évaluer des réponses, ou --qrels pour évaluer des documents.',
    }),
  );
}

export function registerOfflineCommands(program: Command): void {
  const questions = (): Option =>
    option('--questions <file>', { en: 'the table of questions', fr: 'la table des questions' });
  const judgments = (): Option =>
    option('--judgments <file>', { en: 'the table of judgments', fr: 'la table des jugements' });
  const json = option('--json', { en: 'print one JSON object', fr: 'afficher un objet JSON' });
  const maxAnswers = option('--max-answers <n>', {
    en: 'answers allowed to a factual or definition question (default: 5)',
    fr: 'réponses permises par question factuelle ou de définition (par défaut : 5)',
  }).argParser(count);

  addReadingOptions(program.command('check'), 'runs')
    .description(say({ en: 'check a run, offline', fr: 'vérifier un run, hors ligne' }))
    .argument('<run>', say({ en: 'a TSV, CSV, xlsx or JSON file', fr: 'un fichier TSV, CSV, xlsx ou JSON' }))
    .addOption(questions().makeOptionMandatory())
    .addOption(
      option('--corpus <path>', {
        en: 'the corpus (a file, a folder or an archive), to check documents and passages',
        fr: 'le corpus (fichier, dossier ou archive), pour vérifier les documents et les passages',
      }),
    )
    .addOption(maxAnswers)
    .addOption(
      option('--language <code>', {
        en: 'the language to take from multilingual questions (default: en)',
        fr: 'la langue à prendre dans des questions multilingues (par défaut : en)',
      }).choices(LANGUAGES),
    )
    .addOption(json)
    .action(async (...given: Parameters<typeof check>) => (await import('./check.js')).check(...given));

  addReadingOptions(program.command('score'), 'runs')
    .description(say({ en: 'score and rank runs, offline', fr: 'évaluer et classer des runs, hors ligne' }))
    .argument('<runs...>', say({ en: 'TSV, CSV, xlsx or JSON files', fr: 'des fichiers TSV, CSV, xlsx ou JSON' }))
    .addOption(questions())
    .addOption(judgments())
    .addOption(
      option('--qrels <file>', {
        en: 'in place of those two, TREC qrels: the runs are then TREC rankings of documents',
        fr: 'à leur place, des qrels TREC : les runs sont alors des classements TREC de documents',
      }).conflicts(ANSWER_OPTIONS),
    )
    .addOption(maxAnswers)
    .addOption(
      option('--judges <n>', {
        en: 'labels that an item needs (default: 2)',
        fr: 'étiquettes requises par item (par défaut : 2)',
      }).argParser(count),
    )
    .addOption(
      option('--resolve <rule>', {
        en: 'what settles a disagreement that no adjudicator has; adjudicate, the default, leaves it pending',
        fr: 'ce qui tranche un désaccord sans arbitrage ; adjudicate, par défaut, le laisse en attente',
      }).choices(RESOLVE_RULES),
    )
    .addOption(
      option('--matching <rule>', {
        en: 'loose lends a verdict to answers that differ only in punctuation and articles',
        fr: 'loose prête un verdict aux réponses qui ne diffèrent que par la ponctuation et les articles',
      }).choices(MATCHING_RULES),
    )
    .addOption(
      option('--language <code>', {
        en: 'the language of the answers, for loose matching (en by default), and of the workbook',
        fr: 'la langue des réponses, pour --matching loose (en par défaut), et du classeur',
      }).choices(LANGUAGES),
    )
    .addOption(json)
    .addOption(option('--xlsx <file>', { en: 'also write a workbook', fr: 'écrire aussi un classeur' }))
    .action(score);

  addReadingOptions(program.command('agreement'))
    .description(
      say({ en: 'measure agreement between judges, offline', fr: 'mesurer l’accord entre juges, hors ligne' }),
    )
    .addOption(judgments().makeOptionMandatory())
    .addOption(json)
    .action(async (...given: Parameters<typeof agreement>) => (await import('./agreement.js')).agreement(...given));
}
