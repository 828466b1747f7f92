import { asked, type SearchableCorpus } from '../baseline/model.js';
import { runBaseline, type Stages } from '../baseline/pipeline.js';
import { readAnalysis, readPassages, writeAnalysis, writePassages } from '../baseline/stage-files.js';
import { withTemporaryCorpus } from '../../../systems/temporary-corpus.js';
import type { Language } from '../../../evaluation/language.js';
import { type Question, type Unit, UNITS } from '../../../evaluation/model.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { byFile, fullTextOf, readCorpus } from '../../../formats/corpus.js';
import { printable } from '../../../formats/messages/catalog.js';
import { writeRun } from '../../../formats/native.js';
import { ProblemList } from '../../../formats/report.js';
import { checkRun } from '../check-run.js';
import type { DocumentLookup } from '../../run-lines.js';
import { say } from '../../../cli/output.js';
import { checkOutputs, languageOf, save } from '../../../cli/offline/baseline/files.js';
import { InputProblems } from '../../../cli/offline/inputs.js';
import type { ReadingOptions } from '../../../cli/offline/reading-options.js';
import { setupOfKind } from '../../../cli/offline/kind-input.js';

export interface BaselineOptions extends ReadingOptions, Partial<Record<keyof Stages, string>> {
  questions: string;
  corpus: string;
  out: string;
  writeAnalysis?: string;
  writePassages?: string;
  language?: Language;
  unit?: Unit;
  maxAnswers?: number;
  maxPassage?: number;
  json?: boolean;
}

export async function baseline(options: BaselineOptions): Promise<void> {
  const inputs = [options.questions, options.corpus, options.analysis, options.passages, options.answers];
  await checkOutputs([options.out, options.writeAnalysis, options.writePassages], inputs);
  const problems = new InputProblems(options, 'questions');
  const all = await problems.questions(options.questions, options.language);
  const questions = asked(all);
  const language = options.language ?? languageOf(questions);
  const setup = { ...setupOfKind({ maxAnswers: options.maxAnswers, language }), hasDocuments: true };
  setup.rules.units = options.unit ? [options.unit] : [...UNITS];
  setup.rules.maxPassage = options.maxPassage ?? setup.rules.maxPassage;

  const found = new ProblemList(options.corpus);
  const documents = readCorpus(await problems.file(options.corpus, 'corpus'), (problem) => found.add(problem));
  const stages = await withTemporaryCorpus(documents, language, async (corpus) => {
    problems.add(byFile(found.sorted()));
    problems.refuseOnErrors();
    const given = await givenStages(options, all, setup, corpus, problems);
    problems.refuseOnErrors();
    return runBaseline(questions, corpus, setup, { given });
  });

  await save(options.writeAnalysis, (form) => writeAnalysis(stages.analysis, form));
  await save(options.writePassages, (form) => writePassages(stages.passages, form));
  await save(options.out, (form) => writeRun(stages.answers, form));
  const responses = stages.answers.length;
  problems.print({ language, questions: questions.length, responses }, () => {
    const outcome = say({
      en: `written. Language: ${language}. Questions: ${questions.length}. Responses: ${responses}.`,
      fr: `écrit. Langue : ${language}. Questions : ${questions.length}. Réponses : ${responses}.`,
    });
    process.stdout.write(`${printable(options.out)}: ${outcome}\n`);
  });
}

async function givenStages(
  options: BaselineOptions,
  questions: Question[],
  setup: TaskSetup,
  corpus: SearchableCorpus,
  problems: InputProblems,
): Promise<Partial<Stages>> {
  const documents: DocumentLookup = async (ids) =>
    new Map((await corpus.documents(ids)).map((document) => [document.id, fullTextOf(document)]));
  const given: Partial<Stages> = {};
  if (options.analysis !== undefined) {
    const read = await readAnalysis(await problems.table(options.analysis, 'runs'), questions);
    problems.add(read.problems);
    given.analysis = read.analysis;
  }
  if (options.passages !== undefined) {
    const read = await readPassages(await problems.table(options.passages, 'runs'), questions, setup.rules, documents);
    problems.add(read.problems);
    given.passages = read.passages;
  }
  if (options.answers !== undefined) {
    const read = await checkRun(await problems.table(options.answers, 'runs'), { setup, questions, documents });
    problems.add(read.problems);
    given.answers = read.responses;
  }
  return given;
}
