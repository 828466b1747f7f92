import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { ENCODINGS_TO_TRY } from '../../../evaluation/encodings.js';
import type { Language, Localized } from '../../../evaluation/language.js';
import { corpusFormatOf } from '../../../formats/corpus.js';
import { type Content, CONTENTS } from '../../../formats/field/contents.js';
import { contentsOf, headOf } from '../../../formats/field/detect.js';
import { JUDGMENTS_SHAPE, readJudgments } from '../read-judgments.js';
import { printable } from '../../../formats/messages/catalog.js';
import { type NativeForm, writeQuestions, writeRun } from '../../../formats/native.js';
import { NUGGETS_SHAPE, readAnyNuggets, writeNuggets } from '../../../formats/nuggets.js';
import { PATTERNS_SHAPE, readPatterns, writePatterns } from '../../../formats/patterns.js';
import { type Problem, showProblem, type ShownProblem } from '../../../formats/problem.js';
import { QUESTIONS_SHAPE, readQuestions } from '../../../formats/questions.js';
import { ProblemList, reportUnreadable } from '../../../formats/report.js';
import { bufferSource, type Source } from '../../../formats/source.js';
import { openTable } from '../../../formats/table/records.js';
import { readTable } from '../../../formats/table/table.js';
import { RUN_SHAPE } from '../../../formats/run-shape.js';
import { orCannotRead } from '../../../cli/offline/file-failure.js';
import { InputProblems } from '../../../cli/offline/inputs.js';
import { replaceFile } from '../../../cli/offline/write-file.js';
import { cliLanguage, CliRefusal, say } from '../../../cli/output.js';
import type { ReadingOptions } from '../../../cli/offline/reading-options.js';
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
} from '../../../cli/offline/conversion.js';
import { writeJudgments } from '../label-table.js';
import type { Question, RunResponse } from '../../../evaluation/model.js';
import { predictionLines } from '../../../formats/field/predictions.js';
import { readWholeRun } from '../read-whole-run.js';

export interface ConvertOptions extends ReadingOptions {
  as?: Content;
  out?: string;
  to?: NativeForm;
  questions?: string;
  language?: Language;
  json?: boolean;
}

/** A corpus's counts are known once its text has been read to the end. */
interface Conversion {
  text: Iterable<string> | AsyncIterable<string>;
  counts: Counts;
}

const READ_AS: Record<Content, Localized> = {
  questions: { en: 'read as questions', fr: 'lu comme des questions' },
  run: { en: 'read as a run', fr: 'lu comme un run' },
  judgments: { en: 'read as judgments', fr: 'lu comme des jugements' },
  corpus: { en: 'read as a corpus', fr: 'lu comme un corpus' },
  patterns: { en: 'read as answer patterns', fr: 'lu comme des motifs de réponse' },
  nuggets: { en: 'read as nuggets', fr: 'lu comme des pépites' },
};

export async function convert(path: string, options: ConvertOptions): Promise<void> {
  const { out, json } = options;
  if (path !== '-') await orCannotRead(path, stat(path));
  if (out !== undefined) await refuseToReplaceInput(out, [path, options.questions]);
  const problems = new InputProblems(options);
  // Whatever it holds, the file is the command's main table.
  const source = await problems.table(path, 'runs');
  const content = options.as ?? (await detect({ ...source, onReading: undefined }, problems));
  const { text, counts } = await conversionOf(source, content, formOf(content, options), options, problems);
  if (out !== undefined) await replaceFile(out, text);
  else for await (const piece of text) if (!json) await print(piece);

  const hasCorpus = content === 'questions' && (await isSquad(source));
  problems.print({ as: content, counts, out: out ?? null }, () => {
    process.stderr.write(`${printable(source.name)}: ${say(READ_AS[content])} (${describeCounts(counts)}).\n`);
    const command = `palmares convert ${shellWord(path)} --as corpus`;
    const hint = {
      en: `Its paragraphs are a corpus: ${command}`,
      fr: `Ses paragraphes forment un corpus : ${command}`,
    };
    if (hasCorpus) process.stderr.write(`${say(hint)}\n`);
  });
}

async function detect(source: Source, problems: InputProblems): Promise<Content> {
  const shapes = {
    questions: QUESTIONS_SHAPE,
    run: RUN_SHAPE,
    judgments: JUDGMENTS_SHAPE,
    patterns: PATTERNS_SHAPE,
    nuggets: NUGGETS_SHAPE,
  };
  const found = await contentsOf(source, shapes);
  if (found.length === 1 && found[0]) return found[0];
  if (found.length === 0 && (await corpusFormatOf(source)) !== null) return 'corpus';
  problems.add(await encodingProblems(source));
  problems.refuseOnErrors();
  const name = printable(source.name);
  const choices = (found.length > 0 ? found : CONTENTS).join('|');
  throw new CliRefusal(
    {
      en: `Cannot tell what ${name} holds from its content. Say it with --as ${choices}.`,
      fr: `Le contenu de ${name} ne suffit pas à en déterminer la nature. Précisez-la avec --as ${choices}.`,
    },
    found.length === 0 ? await whyUnreadable(source) : [],
  );
}

/** A wrong encoding hides the columns, and `--as` would not cure it. */
async function encodingProblems(source: Source): Promise<Problem[]> {
  const problems = new ProblemList(source.name);
  await openTable(source, { columns: [] }, problems.report).catch((failure: unknown) =>
    reportUnreadable(failure, problems.report),
  );
  return problems.sorted().filter(({ code }) => code in ENCODINGS_TO_TRY);
}

/** A table that cannot be read at all shows no columns, and the cause is of more use than that. */
async function whyUnreadable(source: Source): Promise<ShownProblem[]> {
  const problems = new ProblemList(source.name);
  await readTable(bufferSource(source.name, await headOf(source)), { columns: [], keepsOtherColumns: true }, problems);
  const first = problems.sorted().find(({ severity }) => severity === 'error');
  return first ? [showProblem(first, cliLanguage())] : [];
}

function formOf(content: Content, { to, out = '' }: ConvertOptions): NativeForm {
  const extension = extname(out).toLowerCase();
  if (to === undefined && ['.csv', '.xlsx', '.xml', '.zip', '.gz'].includes(extension)) {
    throw new CliRefusal({
      en: `The native forms are JSON Lines and TSV, not ${extension}. End the name in .jsonl or .tsv.`,
      fr: `Les formes natives sont JSON Lines et TSV, et non ${extension}. Terminez le nom par .jsonl ou .tsv.`,
    });
  }
  const form = to ?? (extension === '.tsv' ? 'tsv' : 'jsonl');
  if (form === 'jsonl' || content !== 'corpus') return form;
  throw new CliRefusal({
    en: 'The native form of a corpus is JSON Lines, which keeps its line breaks and its other fields. Use --to jsonl.',
    fr: 'La forme native d’un corpus est JSON Lines, qui conserve ses sauts de ligne et ses autres champs. Utilisez --to jsonl.',
  });
}

async function conversionOf(
  source: Source,
  content: Content,
  form: NativeForm,
  options: ConvertOptions,
  problems: InputProblems,
): Promise<Conversion> {
  switch (content) {
    case 'questions': {
      const questions = await questionsIn(source, options.language, problems);
      return { text: [writeQuestions(questions, form)], counts: countQuestions(questions) };
    }
    case 'run': {
      const questions =
        options.questions === undefined
          ? null
          : await questionsIn(await problems.table(options.questions, 'questions'), options.language, problems);
      const responses = await responsesIn(source, questions, problems);
      return { text: [writeRun(responses, form)], counts: countResponses(responses) };
    }
    case 'judgments': {
      const { judgments, modelLabels } = problems.accept(await readJudgments(source, null));
      return { text: [writeJudgments(judgments, form, modelLabels)], counts: countJudgments(judgments, modelLabels) };
    }
    case 'patterns': {
      const { patterns } = problems.accept(await readPatterns(source));
      const questions = new Set(patterns.map(({ question }) => question)).size;
      return { text: [writePatterns(patterns, form)], counts: { patterns: patterns.length, questions } };
    }
    case 'nuggets': {
      const { questions } = problems.accept(await readAnyNuggets(source));
      return { text: [writeNuggets(questions, form)], counts: countNuggets(questions) };
    }
    case 'corpus': {
      const counts: Counts = {};
      return { text: corpusLines(source, counts, problems), counts };
    }
  }
}

async function questionsIn(
  source: Source,
  language: Language | undefined,
  problems: InputProblems,
): Promise<Question[]> {
  return problems.accept(await readQuestions(source, language)).questions;
}

async function responsesIn(
  source: Source,
  questions: Question[] | null,
  problems: InputProblems,
): Promise<RunResponse[]> {
  if (questions === null && predictionLines({ questions }).recognises(await headOf(source))) {
    const name = printable(source.name);
    throw new CliRefusal({
      en: `${name} names each question by its text. Add --questions FILE, to find their ids.`,
      fr: `${name} désigne chaque question par son texte. Ajoutez --questions FICHIER, pour retrouver leurs identifiants.`,
    });
  }
  return problems.accept(await readWholeRun(source, questions)).responses;
}

/** Waits for a slow reader, so that a corpus does not pile up in memory. */
function print(text: string): Promise<void> {
  return new Promise((written) => process.stdout.write(text, () => written()));
}

async function refuseToReplaceInput(out: string, inputs: (string | undefined)[]): Promise<void> {
  const [target, ...read] = await Promise.all([out, ...inputs].map((path = '') => stat(path).catch(() => null)));
  if (!target?.isFile() || !read.some((file) => file?.ino === target.ino && file.dev === target.dev)) return;
  throw new CliRefusal({
    en: `${printable(out)} is a file being read. Give --out another name.`,
    fr: `${printable(out)} est un fichier en cours de lecture. Donnez un autre nom à --out.`,
  });
}
