import { byFile, readCorpus } from '../../formats/corpus.js';
import { printable } from '../../formats/messages/catalog.js';
import { citableText } from '../../outputs/package/withheld.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { readTable } from '../../formats/table/table.js';
import { kindOf } from '../../kinds/index.js';
import { RUN_SHAPE } from '../../kinds/qa/check-run.js';
import type { DocumentLookup } from '../../kinds/run-lines.js';
import { say } from '../output.js';
import { type KindOptions, questionsOfKind, setupOfKind } from './kind-input.js';
import type { ReadingOptions } from './reading-options.js';
import { InputProblems } from './inputs.js';
import { citeDocuments, layoutOf, setupOf, unitsOf } from './setup.js';

export interface CheckOptions extends ReadingOptions, KindOptions {
  questions: string;
  corpus?: string;
  json?: boolean;
}

export async function check(runPath: string, options: CheckOptions): Promise<void> {
  const problems = new InputProblems(options);
  const kind = kindOf(options.kind ?? 'qa');
  const ofKind = setupOfKind(options);
  const questions = await questionsOfKind(options.questions, options, ofKind, problems);

  const run = await problems.table(runPath, 'runs');
  const documents =
    options.corpus === undefined
      ? null
      : await citedDocuments(await problems.file(options.corpus, 'corpus'), [run], problems);
  problems.refuseOnErrors();

  const layouts = kind.isLabelled && [await layoutOf(run, RUN_SHAPE)];
  const setup = layouts ? setupOf(unitsOf(layouts), documents !== null || citeDocuments(layouts), options) : ofKind;
  const { responses, problems: runProblems } = await kind.checkRun(run, { setup, questions, documents });
  problems.add(runProblems);
  problems.refuseOnErrors();

  const answered = new Set(responses.map(({ question }) => question)).size;
  problems.print(options.json, { responses: responses.length, questions: answered }, () => {
    const verdict = say({
      en: `accepted. Responses: ${responses.length}. Questions answered: ${answered}.`,
      fr: `accepté. Réponses : ${responses.length}. Questions traitées : ${answered}.`,
    });
    process.stdout.write(`${printable(run.name)}: ${verdict}\n`);
    if (documents !== null || !setup.hasDocuments) return;
    const note = say({
      en: 'Documents and passages were not looked up: add --corpus to check them.',
      fr: 'Les documents et les passages n’ont pas été recherchés : ajoutez --corpus pour les vérifier.',
    });
    process.stderr.write(`${note}\n`);
  });
}

/** Reads the corpus once, and keeps only the documents that the runs cite. */
export async function citedDocuments(
  corpus: Source,
  runs: readonly Source[],
  problems: InputProblems,
): Promise<DocumentLookup> {
  const cited = new Set<string | null>();
  for (const run of runs) {
    for (const row of (await readTable(run, RUN_SHAPE, new ProblemList(run.name))).rows) cited.add(row.id('document'));
  }
  const texts = new Map<string, string | null>();
  const found = new ProblemList(corpus.name);
  const documents = readCorpus(corpus, (problem) => found.add(problem));
  for await (const document of documents) if (cited.has(document.id)) texts.set(document.id, citableText(document));
  problems.add(byFile(found.sorted()));
  return () => Promise.resolve(texts);
}
