import { printable } from '../../formats/messages/catalog.js';
import type { DocumentLookup } from '../../kinds/run-lines.js';
import { say, tell } from '../output.js';
import { citedDocuments } from './cited-documents.js';
import { InputProblems } from './inputs.js';
import { type KindOptions, questionsOfKind, readLooseFiles } from './kind-input.js';
import type { ReadingOptions } from './reading-options.js';

export interface CheckOptions extends ReadingOptions, KindOptions {
  questions: string;
  corpus?: string;
  json?: boolean;
}

export async function check(runPath: string, options: CheckOptions): Promise<void> {
  const problems = new InputProblems(options);
  const questions = await questionsOfKind(options.questions, options, problems);

  const run = await problems.table(runPath, 'runs');
  const rehearse = (lookUp: DocumentLookup): Promise<unknown> =>
    readLooseFiles({ questions, runs: [run], documents: lookUp }, options, new InputProblems(options));
  const documents =
    options.corpus === undefined
      ? null
      : await citedDocuments(await problems.file(options.corpus, 'corpus'), rehearse, problems);
  problems.refuseOnErrors();

  const { setup, runs } = await readLooseFiles({ questions, runs: [run], documents }, options, problems);
  problems.refuseOnErrors();

  const responses = runs.flatMap((one) => one.responses);
  const answered = new Set(responses.map(({ question }) => question)).size;
  problems.print({ responses: responses.length, questions: answered }, () => {
    const verdict = say({
      en: `accepted. Responses: ${responses.length}. Questions answered: ${answered}.`,
      fr: `accepté. Réponses : ${responses.length}. Questions traitées : ${answered}.`,
    });
    process.stdout.write(`${printable(run.name)}: ${verdict}\n`);
    if (documents !== null || !setup.hasDocuments) return;
    tell({
      en: 'Documents and passages were not looked up: add --corpus to check them.',
      fr: 'Les documents et les passages n’ont pas été recherchés : ajoutez --corpus pour les vérifier.',
    });
  });
}
