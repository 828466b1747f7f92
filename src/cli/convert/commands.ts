import { type Command, InvalidArgumentError } from 'commander';
import { LANGUAGES } from '../../evaluation/language.js';
import { SLUG } from '../../formats/limits.js';
import { QUESTION_TABLE_OPTIONS } from '../kind-commands.js';
import { expandFiles } from '../offline/file-patterns.js';
import { kindOptions, option } from '../offline/options.js';
import { say } from '../output.js';
import { addReadingOptions } from '../offline/reading-options.js';
import type { InitOptions } from './init.js';
import { DEFAULT_KIND } from '../../evaluation/rules.js';

function slug(text: string): string {
  if (SLUG.test(text)) return text;
  throw new InvalidArgumentError(
    say({
      en: 'Give at most 64 unaccented letters, digits, ".", "_" or "-", starting with a letter or a digit.',
      fr: 'Donnez au plus 64 lettres sans accent, chiffres, « . », « _ » ou « - », en commençant par une lettre ou un chiffre.',
    }),
  );
}

export function registerInitCommand(program: Command): void {
  const init = addReadingOptions(program.command('init'), 'questions')
    .description(
      say({
        en: 'make a campaign folder, empty or from files',
        fr: 'créer un dossier de campagne, vide ou à partir de fichiers',
      }),
    )
    .argument('<dir>', say({ en: 'the folder to make', fr: 'le dossier à créer' }))
    .argument('[file]', say({ en: 'the same as --questions', fr: 'équivaut à --questions' }))
    .addOption(
      option('--questions <file>', {
        en: 'the questions; a SQuAD or PIAF file also gives the corpus',
        fr: 'les questions ; un fichier SQuAD ou PIAF fournit aussi le corpus',
      }),
    )
    .addOption(
      option('--corpus <path>', { en: 'a file, a folder or an archive', fr: 'un fichier, un dossier ou une archive' }),
    )
    .addOption(
      option('--run <files...>', {
        en: 'runs made elsewhere, one team each',
        fr: 'des runs produits ailleurs, un par équipe',
      }).argParser(expandFiles),
    );
  for (const addOptions of QUESTION_TABLE_OPTIONS) addOptions(init);
  init
    .addOption(option('--judgments <file>', { en: 'judgments made elsewhere', fr: 'des jugements rendus ailleurs' }))
    .addOption(
      option('--id <id>', {
        en: 'the campaign’s id (default: the folder’s name)',
        fr: 'l’identifiant de la campagne (par défaut : le nom du dossier)',
      }).argParser(slug),
    )
    .addOption(
      option('--language <code>', {
        en: 'by default, that of the questions',
        fr: 'par défaut, celle des questions',
      }).choices(LANGUAGES),
    )
    .addOption(option('--json', { en: 'print one JSON object', fr: 'afficher un objet JSON' }))
    .action(async (folder: string, file: string | undefined, options: InitOptions, command: Command) => {
      const questions = options.questions ?? file;
      if (file !== undefined && options.questions !== undefined) {
        command.error(
          say({
            en: 'Give the questions once: as FILE, or with --questions.',
            fr: 'Donnez les questions une seule fois : en argument, ou avec --questions.',
          }),
        );
      }
      const { kindOf } = await import('../../kinds/index.js');
      const names = kindOf(options.kind ?? DEFAULT_KIND).questionTables?.names ?? [];
      const tablePaths = names.flatMap((name): string[] => command.getOptionValue(name) ?? []);
      if (questions === undefined && tablePaths.length === 0 && (options.run ?? options.judgments) !== undefined) {
        command.error(
          say({
            en: 'Runs and judgments need their questions: add --questions.',
            fr: 'Les runs et les jugements ont besoin de leurs questions : ajoutez --questions.',
          }),
        );
      }
      await (await import('./init.js')).init(folder, { ...options, questions, tablePaths });
    });
  for (const one of kindOptions()) init.addOption(one);
}
