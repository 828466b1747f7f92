import type { Command, Option } from 'commander';
import { LANGUAGES } from '../../../evaluation/language.js';
import { UNITS } from '../../../evaluation/model.js';
import type { BaselineOptions } from './baseline-offline.js';
import type { SystemOptions } from '../../../cli/offline/baseline/run-system.js';
import { addModelOptions } from '../../../cli/offline/model/options.js';
import { count, kind, option, settings } from '../../../cli/offline/options.js';
import { addReadingOptions } from '../../../cli/offline/reading-options.js';
import { say } from '../../../cli/output.js';

const STAGES = {
  analysis: { en: 'the analysis of the questions', fr: 'l’analyse des questions' },
  passages: { en: 'the selected passages', fr: 'les passages retenus' },
};

const RULES = 'rules';

export type Given = Partial<BaselineOptions & SystemOptions> & { system: string; campaign?: string; task?: string };

const described = (flags: string, en: string, fr: string): Option => option(flags, { en, fr });

/** What only the systems that run on a model take. */
function modelSystemOptions(): Option[] {
  const set = settings();
  set.description = say({
    en: 'a setting of the system or of the kind, or preset=NAME; it can be repeated',
    fr: 'un réglage du système ou du genre, ou preset=NOM ; peut être répété',
  });
  return [
    set,
    described(
      '--embedding-model <name>',
      'retrieve with this model’s vectors',
      'chercher par les vecteurs de ce modèle',
    ),
    described(
      '--embedding-endpoint <url>',
      'where that model is, if not at --endpoint; its key is PALMARES_EMBEDDING_KEY',
      'où est ce modèle, si ce n’est à --endpoint ; sa clé est PALMARES_EMBEDDING_KEY',
    ),
    described('--provided <file>', 'retrieve from this TREC run’s documents', 'lire les documents de ce run TREC'),
    described(
      '--images <path>',
      'the questions’ images: a folder or a zip',
      'les images des questions : dossier ou zip',
    ),
    described('--concepts <file>', 'the table of concepts and cards', 'la table des concepts et des fiches'),
    described(
      '--released <columns>',
      'further columns that the model may read, separated by commas',
      'd’autres colonnes que le modèle peut lire, séparées par des virgules',
    ).argParser((text) => text.split(',').map((name) => name.trim())),
    described(
      '--write-traces <file>',
      'write the traces whole, as JSON Lines',
      'écrire les traces entières, en JSON Lines',
    ),
  ];
}

const STAGE_FLAGS = /^--(write-)?(analysis|passages|answers)$/;
const RULES_FLAGS =
  /^--(system|kind|questions|corpus|out|language|unit|max-(answers|passage)|encoding|separator|sheet|json|campaign|task)$/;
const SERVER_FLAGS = /^--(system|set|endpoint|model|embedding-model|estimate|max-(calls|tokens)|yes)$/;

/** An option that would change nothing is a mistake, such as a model without --system. */
function refuseUnused(command: Command, system: string): void {
  const isUsed = (flag: string): boolean =>
    system === RULES ? RULES_FLAGS.test(flag) || STAGE_FLAGS.test(flag) : !STAGE_FLAGS.test(flag);
  const unused = command.options.find(
    (one) => command.getOptionValueSource(one.attributeName()) === 'cli' && !isUsed(one.long ?? ''),
  );
  const flag = system === RULES && (command.opts<Given>().kind ?? 'qa') !== 'qa' ? '--kind' : unused?.long;
  if (!flag) return;
  command.error(
    system === RULES
      ? say({
          en: `${flag} is for a system that runs on a model. Choose one with --system, such as closed-book or rag.`,
          fr: `${flag} sert aux systèmes qui utilisent un modèle. Choisissez-en un avec --system, tel que closed-book ou rag.`,
        })
      : say({ en: `${flag} is for the system rules only.`, fr: `${flag} ne sert qu’au système rules.` }),
  );
}

async function run(command: Command, given: Given): Promise<void> {
  const { system, questions, corpus, out, endpoint, model, campaign, task } = given;
  refuseUnused(command, system);
  if (system === RULES) {
    if (campaign && task) return (await import('./baseline-on-server.js')).runOnServer(campaign, task, given.json);
    if (questions && corpus && out) {
      return (await import('./baseline-offline.js')).baseline({ ...given, questions, corpus, out });
    }
    command.error(
      say({
        en: 'Give --questions, --corpus and --out, or else --campaign and --task.',
        fr: 'Indiquez --questions, --corpus et --out, ou bien --campaign et --task.',
      }),
    );
  }
  if (campaign && task && endpoint && model) {
    const { runSystemOnServer } = await import('../../../cli/remote/run-system.js');
    return runSystemOnServer({ ...given, campaign, task, endpoint, model });
  }
  if (questions && out && endpoint && model) {
    const { runSystem } = await import('../../../cli/offline/baseline/run-system.js');
    return runSystem({ ...given, questions, out, endpoint, model });
  }
  command.error(
    say({
      en: 'Give --endpoint and --model, with --questions and --out, or else with --campaign and --task.',
      fr: 'Indiquez --endpoint et --model, avec --questions et --out, ou bien avec --campaign et --task.',
    }),
  );
}

export function registerBaselineCommand(program: Command): void {
  const command = addReadingOptions(program.command('baseline'))
    .description(
      say({
        en: 'answer questions with a baseline system, offline or on a server',
        fr: 'répondre aux questions avec un système de référence, hors ligne ou sur un serveur',
      }),
    )
    .addOption(
      option('--system <name>', {
        en: 'rules, or one that runs on a model, such as closed-book, rag, react or re3',
        fr: 'rules, ou un système à modèle, tel que closed-book, rag, react ou re3',
      }).default(RULES),
    )
    .addOption(kind())
    .addOption(option('--questions <file>', { en: 'the table of questions', fr: 'la table des questions' }))
    .addOption(option('--corpus <path>', { en: 'a file, a folder or an archive', fr: 'fichier, dossier ou archive' }))
    .addOption(
      option('--out <file>', { en: 'the run to write (.tsv or .jsonl)', fr: 'le run à écrire (.tsv ou .jsonl)' }),
    )
    .addOption(
      option('--language <code>', {
        en: 'of the corpus and the questions (default: guessed)',
        fr: 'celle du corpus et des questions (par défaut : devinée)',
      }).choices(LANGUAGES),
    )
    .addOption(option('--unit <unit>', { en: 'if only one is judged', fr: 'si une seule est jugée' }).choices(UNITS))
    .addOption(
      option('--max-answers <n>', {
        en: 'answers to a factual or definition question (default: 5)',
        fr: 'réponses par question factuelle ou de définition (par défaut : 5)',
      }).argParser(count),
    )
    .addOption(
      option('--max-passage <n>', {
        en: 'characters in a passage (default: 250)',
        fr: 'caractères par passage (par défaut : 250)',
      }).argParser(count),
    );
  for (const [stage, { en, fr }] of Object.entries(STAGES)) {
    command
      .addOption(option(`--${stage} <file>`, { en: `read ${en} from a file`, fr: `lire ${fr} dans un fichier` }))
      .addOption(option(`--write-${stage} <file>`, { en: `write ${en}`, fr: `écrire ${fr}` }));
  }
  command.addOption(
    option('--answers <file>', { en: 'read the answers from a run', fr: 'lire les réponses dans un run' }),
  );
  addModelOptions(command, { optional: true });
  for (const one of modelSystemOptions()) command.addOption(one);
  const offline = command.options.filter(({ long = '' }) => !SERVER_FLAGS.test(long)).map((one) => one.attributeName());
  command
    .addOption(
      option('--campaign <id>', { en: 'on a server: the campaign', fr: 'sur un serveur : la campagne' }).conflicts(
        offline,
      ),
    )
    .addOption(
      option('--task <id>', { en: 'on a server: the task', fr: 'sur un serveur : la tâche' }).conflicts(offline),
    )
    .addOption(option('--json', { en: 'print one JSON object', fr: 'afficher un objet JSON' }))
    .action((given: Given) => run(command, given));
}
