import type { NativeRecord } from '../../../formats/native.js';
import type { Source } from '../../../formats/source.js';
import { Grader } from '../../../grading/grader.js';
import { briefingOf } from '../../../grading/prompt.js';
import { documentsCited, itemsOfTask } from '../../../grading/run-items.js';
import { modelRows } from '../../../kinds/model-rows.js';
import { CliRefusal } from '../../output.js';
import { InputProblems } from '../inputs.js';
import type { KindOptions } from '../kind-input.js';
import { openModel } from '../model/session.js';
import { packageWithRuns } from '../package/new-runs.js';
import type { ReadingOptions } from '../reading-options.js';
import { loadInput } from '../score.js';
import type { Loaded } from '../scored.js';
import { Labelling } from './label-items.js';
import { asTsv, checkLabelsFile, writeLabelsFile } from './labels-file.js';
import { drawQuestions, exampleOf, itemTypeIn, readDocuments, readGuidelines, readLessons } from './material.js';
import type { GraderOptions } from './options.js';
import { jsonEstimate, jsonOf, refuseIfFruitless } from './report.js';

export interface GradeOptions extends GraderOptions, ReadingOptions, KindOptions {
  questions?: string;
  package?: string;
  task?: string;
  judgments?: string;
  guidelines?: string;
  examples?: string;
  only?: number;
  out?: string;
  json?: boolean;
}

type Opened = Loaded & { documents: Source | null; guidelines: Source | null };

/** A file that the user names takes the place of the package's. */
async function open(paths: string[], options: GradeOptions, problems: InputProblems): Promise<Opened> {
  const { package: path, questions = '', corpus, guidelines } = options;
  const opened: Opened =
    path === undefined
      ? { ...(await loadInput(paths, { ...options, questions }, problems)), documents: null, guidelines: null }
      : await packageWithRuns(paths, { ...options, package: path }, problems);
  return {
    ...opened,
    documents: corpus === undefined ? opened.documents : await problems.file(corpus, 'corpus'),
    guidelines: guidelines === undefined ? opened.guidelines : await problems.file(guidelines, 'guidelines'),
  };
}

const NOTHING_TO_LABEL = {
  en: 'These runs give no item to judge, under the task’s settings.',
  fr: 'Ces runs ne donnent aucun élément à juger, avec les réglages de la tâche.',
};

export async function gradeFiles(paths: string[], options: GradeOptions): Promise<void> {
  const { out } = options;
  const client = openModel(options);
  const rowsBefore = out === undefined ? 0 : await checkLabelsFile(out, client.model);
  const problems = new InputProblems(options);
  const opened = await open(paths, options, problems);
  const { input } = opened;
  const type = itemTypeIn(opened);
  const task = { type, setup: input.setup };

  const all = itemsOfTask(type, input);
  const questions = drawQuestions(input.questions, options.only ?? Infinity);
  const drawn = new Set(questions.map(({ id }) => id));
  const items = all.filter(({ item }) => drawn.has(item.question));
  if (items.length === 0) throw new CliRefusal(NOTHING_TO_LABEL);

  const lessons = options.examples === undefined ? [] : await readLessons(options.examples, opened, all, problems);
  const guidelines = await readGuidelines(opened.guidelines, problems);
  const documents = await readDocuments(opened.documents, documentsCited(type, [...items, ...lessons]), problems);
  const examples = lessons.map((lesson) => exampleOf(type, lesson, documents));
  const grader = new Grader(client, briefingOf(task, guidelines, examples), options.replyTokens);
  const labelling = new Labelling(grader, { task, questions, items, documents });
  const { estimate, isConfirmed } = await labelling.confirm(options);
  if (!isConfirmed) return problems.print(jsonEstimate(estimate), () => undefined);

  const runs = input.runs.map(({ id, responses }) => ({ name: id, responses }));
  const rowsSoFar = (): NativeRecord[] => modelRows(type.table, labelling.labelsOn(), { ...input, runs });
  await labelling.run(estimate).catch(async (failure: unknown) => {
    // What was paid for is kept, unless it would replace a fuller table.
    const rows = rowsSoFar();
    if (out !== undefined && rows.length > rowsBefore) await writeLabelsFile(out, rows);
    throw failure;
  });
  refuseIfFruitless(grader, labelling.unreadable);
  const rows = rowsSoFar();
  if (out !== undefined) await writeLabelsFile(out, rows);
  const result = { ...jsonOf(grader, labelling.unreadable), ...(out === undefined && { labels: rows }) };
  problems.print(result, () => out === undefined && process.stdout.write(asTsv(rows)));
}
