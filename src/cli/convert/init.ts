import { basename, dirname, join, resolve } from 'node:path';
import type { Language, Localized } from '../../evaluation/language.js';
import { type Question, type RunResponse, UNITS } from '../../evaluation/model.js';
import type { RunInput } from '../../evaluation/scores.js';
import { codePointLength } from '../../evaluation/keys.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { CAMPAIGN_FILE } from '../../formats/campaign-file.js';
import { printable } from '../../formats/messages/catalog.js';
import { writeQuestions, writeRun } from '../../formats/native.js';
import { writeNuggets } from '../../formats/nuggets.js';
import { runNameOf } from '../../formats/source.js';
import { type TaskKind } from '../../kinds/index.js';
import { knownRuns, renameRuns } from '../../kinds/judgment-table.js';
import { readJudged, writeJudged } from '../../kinds/task-files.js';
import { InputProblems } from '../offline/inputs.js';
import { chosenKind, type KindOptions, questionsOfKind, setupOfKind } from '../offline/kind-input.js';
import { cliLanguage, say } from '../output.js';
import type { ReadingOptions } from '../offline/reading-options.js';
import { type CampaignDraft, campaignTemplate, TASK_ID } from './campaign-template.js';
import {
  corpusLines,
  countJudgments,
  countNuggets,
  countQuestions,
  countResponses,
  type Counts,
  describeCounts,
  isSquad,
  shellWord,
} from '../offline/conversion.js';
import { createFiles, type NewFile, refuseExisting } from './new-files.js';

export interface InitOptions extends ReadingOptions, KindOptions {
  tablePaths: string[];
  questions?: string;
  corpus?: string;
  run?: string[];
  judgments?: string;
  id?: string;
  json?: boolean;
}

type CountedFile = NewFile & { counts: Counts };

export async function init(folder: string, options: InitOptions): Promise<void> {
  await refuseExisting(folder, [CAMPAIGN_FILE]);
  const problems = new InputProblems(options, 'questions');
  const files: CountedFile[] = [];
  const add = (path: string, text: NewFile['text'], counts: Counts): string => {
    files.push({ path, text, counts });
    return path;
  };

  const kind = chosenKind(options);
  const ofKind = setupOfKind(options);
  const source = options.questions === undefined ? null : await problems.table(options.questions, 'questions');
  const questions = await questionsFor(kind, options, problems);
  const ownCorpus = source && (await isSquad(source)) ? source : null;
  const corpus = options.corpus === undefined ? ownCorpus : await problems.file(options.corpus, 'corpus');
  const corpusCounts: Counts = {};
  const hasNuggets = questions.some(({ nuggets }) => nuggets);
  const title = printable(basename(resolve(folder)));
  const draft: CampaignDraft = {
    id: options.id ?? slugOf(title, 'campaign'),
    title,
    kind,
    language: options.language ?? (questions.length > 0 ? languageOf(questions) : cliLanguage()),
    rules: { ...ofKind.rules, units: kind.defaultRules(corpus !== null).units },
    questions:
      questions.length === 0 ? null : add('questions.tsv', writeQuestions(questions, 'tsv'), countQuestions(questions)),
    nuggets: hasNuggets ? add('nuggets.tsv', writeNuggets(questions, 'tsv'), countNuggets(questions)) : null,
    corpus: corpus && add('corpus.jsonl', corpusLines(corpus, corpusCounts, problems), corpusCounts),
    runs: [],
    judgments: null,
  };
  const setup = { rules: draft.rules, hasDocuments: corpus !== null, language: draft.language };

  const runs: RunInput[] = [];
  const teams = new Map<string, string>();
  for (const [team, path] of namedRuns(options.run ?? [])) {
    const run = await problems.table(path, 'runs');
    const reading = kind.checkRun(run, { setup, questions, documents: null, converting: true });
    const { responses } = problems.accept(await reading);
    runs.push({ id: runNameOf(path), responses });
    teams.set(runNameOf(path), team);
    draft.runs.push({ team, file: add(`runs/${team}.tsv`, writeRun(responses, 'tsv'), countResponses(responses)) });
  }
  const allResponses = runs.flatMap(({ responses }) => responses);
  fitRules(draft.rules, allResponses, questions);
  if (options.judgments !== undefined) {
    const table = await problems.table(options.judgments, 'judgments');
    const context = { setup, questions, ...knownRuns(runs), converting: true };
    const { judgments, modelLabels } = problems.accept(await readJudged(kind, table, context));
    const text = writeJudged(kind, renameRuns(judgments, teams), context, 'tsv', renameRuns(modelLabels, teams));
    const counts = countJudgments(judgments, modelLabels);
    if (judgments.length + modelLabels.length > 0) draft.judgments = add('judgments.tsv', text, counts);
  }

  await createFiles(folder, [...files, { path: CAMPAIGN_FILE, text: campaignTemplate(draft) }]);
  const written = files.map(({ path, counts }) => ({ path, counts }));
  problems.print({ folder, campaign: draft.id, task: TASK_ID, language: draft.language, files: written }, () => {
    const listed = files.map(({ path, counts }) => `  ${path} (${describeCounts(counts)})`);
    const [created, ...steps] = summaryOf(folder, draft).map(say);
    process.stdout.write(`${[created, `  ${CAMPAIGN_FILE}`, ...listed, '', ...steps].join('\n')}\n`);
  });
}

async function questionsFor(kind: TaskKind, options: InitOptions, problems: InputProblems): Promise<Question[]> {
  if (options.questions !== undefined) return questionsOfKind(options.questions, options, problems);
  if (!kind.questionTables || options.tablePaths.length === 0) return [];
  const tables = [];
  for (const path of options.tablePaths) tables.push(await problems.table(path, 'questions'));
  return problems.accept(await kind.questionTables.apply([], tables)).questions;
}

/** Widens the limits as far as the runs need, and judges only what they give. */
function fitRules(rules: TaskRules, responses: readonly RunResponse[], questions: readonly Question[]): void {
  const typeOf = new Map(questions.map(({ id, type }) => [id, type]));
  for (const { question, rank, passage } of responses) {
    const type = typeOf.get(question) ?? 'factual';
    rules.maxAnswers[type] = Math.max(rules.maxAnswers[type], rank);
    rules.maxPassage = Math.max(rules.maxPassage, codePointLength(passage ?? ''));
  }
  const given = UNITS.filter((unit) => responses.some((response) => response[unit] !== null));
  if (given.length > 0) rules.units = given;
}

/** Paths by team. A run goes by its file's name, with its folder's where two files have the same. */
function namedRuns(given: readonly string[]): Map<string, string> {
  const paths = [...new Map(given.map((path) => [resolve(path), path])).values()];
  const runs = new Map<string, string>();
  for (const path of paths) {
    const isShared = paths.some((other) => other !== path && runNameOf(other) === runNameOf(path));
    const stem = slugOf(`${isShared ? basename(dirname(resolve(path))) : ''}-${runNameOf(path)}`, 'run');
    let name = stem;
    for (let copy = 2; runs.has(name); copy++) name = `${stem}-${copy}`;
    runs.set(name, path);
  }
  return runs;
}

function slugOf(name: string, fallback: string): string {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    plain
      .replace(/[^a-z0-9._]+/g, '-')
      .replace(/^[._-]+/, '')
      .slice(0, 60)
      .replace(/-$/, '') || fallback
  );
}

const QUESTION_WORDS: Record<Language, RegExp> = {
  en: /\b(what|who|which|when|where|how|why|the|is|was|did)\b/i,
  fr: /\b(quel(le)?s?|qui|que|quoi|quand|combien|comment|pourquoi|est|les?|la)\b/i,
};

/** SQuAD's format does not say its language, and PIAF is in French. */
function languageOf(questions: readonly Question[]): Language {
  const count = (language: Language): number =>
    questions.filter(({ text }) => QUESTION_WORDS[language].test(text)).length;
  return count('fr') > count('en') ? 'fr' : 'en';
}

function summaryOf(folder: string, { id, language, questions }: CampaignDraft): Localized[] {
  const shown = printable(folder);
  const yaml = printable(join(folder, CAMPAIGN_FILE));
  const apply = `palmares campaign apply ${shellWord(folder)}`;
  return [
    {
      en: `Created the campaign ${id}, in ${language === 'fr' ? 'French' : 'English'}, in ${shown}:`,
      fr: `Campagne ${id}, en ${language === 'fr' ? 'français' : 'anglais'}, créée dans ${shown} :`,
    },
    { en: 'Next:', fr: 'Ensuite :' },
    questions === null
      ? {
          en: `  1. Edit ${yaml}: name your questions, and give the dates.`,
          fr: `  1. Modifiez ${yaml} : indiquez vos questions et les dates.`,
        }
      : {
          en: `  1. Read ${yaml}, and give it a title and dates.`,
          fr: `  1. Relisez ${yaml}, et donnez-lui un titre et des dates.`,
        },
    {
      en: '  2. Start a server with "palmares serve", and sign in with "palmares login".',
      fr: '  2. Lancez un serveur avec « palmares serve », et connectez-vous avec « palmares login ».',
    },
    { en: `  3. ${apply}`, fr: `  3. ${apply}` },
  ];
}
