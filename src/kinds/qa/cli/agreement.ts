import { yesNoKey } from '../../../evaluation/keys.js';
import type { QuestionType } from '../../../evaluation/model.js';
import { defaultRules, type Settings } from '../../../evaluation/rules.js';
import type { Agreement } from '../../../evaluation/statistics/agreement.js';
import type { ModelAgreement } from '../../../evaluation/statistics/model-agreement.js';
import type { Judgment } from '../item.js';
import { measureAgreement, measureModels } from '../agreement.js';
import { readJudgments } from '../read-judgments.js';
import { hasErrors } from '../../../formats/problem.js';
import type { Source } from '../../../formats/source.js';
import { CliRefusal, say } from '../../../cli/output.js';
import type { ReadingOptions } from '../../../cli/offline/reading-options.js';
import { InputProblems } from '../../../cli/offline/inputs.js';
import { figure, textTable } from '../../../cli/offline/text-table.js';

export interface AgreementOptions extends ReadingOptions {
  judgments: string;
  kind?: string;
  set?: Settings;
  json?: boolean;
}

export interface Measured {
  agreement: Agreement[];
  models: ModelAgreement[];
}

/** By kind. A reader refuses a table that has errors. */
export type AgreementReaders = Partial<
  Record<string, (table: Source, settings: Settings | undefined, problems: InputProblems) => Promise<Measured>>
>;

/** The columns that tell another kind's table of judgments. The first that is there decides. */
const KIND_BY_COLUMN = [
  ['run_a', 'pairwise'],
  ['tag', 'text'],
  ['criterion', 'rating'],
] as const;

async function measure(
  options: AgreementOptions,
  readers: AgreementReaders,
  problems: InputProblems,
): Promise<Measured> {
  const table = await problems.table(options.judgments, 'judgments');
  const chosen = readers[options.kind ?? ''];
  if (chosen) return chosen(table, options.set, problems);

  const { judgments, modelLabels, problems: found } = await readJudgments(table, null);
  const [, kind] = KIND_BY_COLUMN.find(([name]) => found.some(({ column }) => column?.toLowerCase() === name)) ?? [];
  if (hasErrors(found) && kind && options.kind === undefined) {
    const shown = readers[kind];
    if (shown) return shown(table, options.set, problems);
    throw new CliRefusal({
      en: `These are a ${kind} task’s ballots. Give them to "palmares score --kind ${kind}".`,
      fr: `Ce sont les bulletins d’une tâche ${kind}. Donnez-les à « palmares score --kind ${kind} ».`,
    });
  }
  if (options.set) {
    throw new CliRefusal({
      en: 'Question answering has no settings. Leave out --set, or name the kind with --kind.',
      fr: 'Les questions-réponses n’ont pas de réglages. Retirez --set, ou nommez le genre avec --kind.',
    });
  }
  problems.accept({ problems: found });
  const typeOf = guessTypes(judgments);
  return {
    agreement: measureAgreement(judgments, typeOf, defaultRules(false).credit),
    models: measureModels(judgments, modelLabels, typeOf),
  };
}

export async function agreement(options: AgreementOptions, readers: AgreementReaders): Promise<void> {
  const problems = new InputProblems(options, 'judgments');
  const { agreement: rows, models } = await measure(options, readers, problems);
  const ofModels = models.map(({ cohenKappa, ...row }) => ({ ...row, cohen_kappa: cohenKappa }));
  problems.print({ agreement: rows, models: ofModels }, () =>
    process.stdout.write(tableOf(rows) + tableOfModels(models)),
  );
}

/** Only yes/no questions have items of their own shape. They show by having no other answers than yes and no. */
function guessTypes(judgments: readonly Judgment[]): (question: string) => QuestionType {
  const others = judgments.filter(({ item }) => yesNoKey(item.answer ?? '') === null);
  const open = new Set(others.map(({ item }) => item.question));
  return (question) => (open.has(question) ? 'factual' : 'yesno');
}

function tableOf(rows: readonly Agreement[]): string {
  if (rows.every(({ items }) => items === 0)) {
    return say({
      en: 'No item has labels from two judges. The column "judge" must name who gave each label.\n',
      fr: 'Aucun item n’a été jugé par deux juges. La colonne « judge » doit nommer l’auteur de chaque jugement.\n',
    });
  }
  return textTable([
    say({ en: 'Unit Measure Value Items', fr: 'Unité Mesure Valeur Items' }).split(' '),
    ...rows.map(({ unit, measure, judges, value, items }) => [
      unit,
      judges ? `${measure} (${judges.join(', ')})` : measure,
      figure(value, 6),
      String(items),
    ]),
  ]);
}

function tableOfModels(models: readonly ModelAgreement[]): string {
  if (models.length === 0) return '';
  const title = say({ en: 'Models, against the verdicts', fr: 'Modèles, comparés aux verdicts' });
  const table = textTable([
    say({ en: 'Model Unit Items Accuracy cohen_kappa', fr: 'Modèle Unité Items Exactitude cohen_kappa' }).split(' '),
    ...models.map((one) => [
      one.model,
      one.unit,
      String(one.items),
      figure(one.accuracy, 6),
      figure(one.cohenKappa, 6),
    ]),
  ]);
  return `\n${title}\n${table}`;
}
