import { yesNoKey } from '../../../evaluation/keys.js';
import type { QuestionType } from '../../../evaluation/model.js';
import { defaultRules } from '../../../evaluation/rules.js';
import type { Agreement } from '../../../evaluation/statistics/agreement.js';
import type { Judgment } from '../item.js';
import { measureAgreement } from '../agreement.js';
import { readJudgments } from '../read-judgments.js';
import { hasErrors } from '../../../formats/problem.js';
import { CliRefusal, say } from '../../../cli/output.js';
import type { ReadingOptions } from '../../../cli/offline/reading-options.js';
import { InputProblems } from '../../../cli/offline/inputs.js';
import { figure, textTable } from '../../../cli/offline/text-table.js';

export interface AgreementOptions extends ReadingOptions {
  judgments: string;
  json?: boolean;
}

/** The columns that tell another kind's table of judgments. */
const KIND_BY_COLUMN = new Map([
  ['run_a', 'pairwise'],
  ['tag', 'text'],
]);

export async function agreement(options: AgreementOptions): Promise<void> {
  const problems = new InputProblems(options, 'judgments');
  const { judgments, problems: found } = await readJudgments(
    await problems.table(options.judgments, 'judgments'),
    null,
  );
  const kind = found.map(({ column }) => KIND_BY_COLUMN.get(column ?? '')).find(Boolean);
  if (hasErrors(found) && kind) {
    throw new CliRefusal({
      en: `These are a ${kind} task’s ballots. Give them to "palmares score --kind ${kind}".`,
      fr: `Ce sont les bulletins d’une tâche ${kind}. Donnez-les à « palmares score --kind ${kind} ».`,
    });
  }
  problems.add(found);
  problems.refuseOnErrors();
  const rows = measureAgreement(judgments, guessTypes(judgments), defaultRules(false).credit);
  problems.print({ agreement: rows }, () => process.stdout.write(tableOf(rows)));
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
