import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { groupBy } from '../../evaluation/collections.js';
import { CATEGORY_SEPARATOR, labelTitle } from '../../evaluation/judging.js';
import type { Language } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { capProblems } from '../../formats/report.js';
import { hasErrors, type Problem, showProblem } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { checkRows, type LabelledRow } from '../../outputs/judge-workbook/check.js';
import { OFFLINE_PROBLEMS } from '../../outputs/judge-workbook/problems.js';
import { problemAt, problemOfFile, readOfflineWorkbook } from '../../outputs/judge-workbook/read.js';
import { type Choice, fieldsWithColumns, type WorkbookRow } from '../../outputs/judge-workbook/columns.js';
import { fieldsIn, type ItemType } from '../../kinds/item-type.js';
import { audit } from '../../platform/audit.js';
import { InBackground } from '../../platform/background/in-background.js';
import { found, Refusal } from '../../platform/refusal.js';
import { questionsOf } from '../../questions/questions.store.js';
import { Assignments } from '../assignments.service.js';
import { itemTypeOf } from '../item-types.js';
import { loadOwnItems, type OwnItem } from '../judge-work.service.js';
import { type JudgeRecord, storeJudgeLabels } from '../judgments.store.js';
import { labelsAlterPool, refreshPool } from '../pool.store.js';
import { contextsOf } from '../question-views.js';
import { WorkbookJudges } from './offline-judges.service.js';
import type { WorkbookReceipt } from './offline.dto.js';
import { itemOfRow, rowsOf } from './workbook-rows.js';
import { type KnownRows, lockWorkbook, storeKnownRows, type Workbook } from './workbooks.store.js';

type StoredRow = WorkbookRow<OwnItem> & { question: Question };

type Outcome = Pick<WorkbookReceipt, 'saved' | 'uncounted'> & { problems: Problem[] };

function same(a: Choice | null | undefined, b: Choice | null | undefined): boolean {
  const columns = Object.keys({ ...a, ...b }).filter((name) => name !== 'uncounted');
  return columns.every((name) => (a?.[name] ?? null) === (b?.[name] ?? null));
}

function refusal(problems: Problem[]): Refusal {
  const text = {
    en: 'The workbook has errors, so nothing was imported.',
    fr: 'Le classeur comporte des erreurs : rien n’a été importé.',
  };
  return new Refusal(422, 'invalid-workbook', text, capProblems(problems));
}

/** The workbook's rows as they stand on the server, by id. Those of an item that no longer exists are absent. */
async function storedRows(
  manager: EntityManager,
  scope: TaskScope,
  questions: readonly Question[],
  { judge, known }: Workbook,
): Promise<Map<string, StoredRow>> {
  const type = itemTypeOf(scope.task);
  const stored = await loadOwnItems(manager, judge, Object.keys(known).map(itemOfRow));
  const byQuestion = groupBy(stored, ({ question }) => question);
  const byId = new Map<string, StoredRow>();
  for (const question of questions.filter(({ id }) => byQuestion.has(id))) {
    const items = byQuestion.get(question.id) ?? [];
    const contextOf = await contextsOf(manager, scope, question, items);
    for (const item of items) {
      const shown = type.show(item, contextOf(item), []);
      for (const row of shown ? rowsOf(type, scope.task.rules, { ...item, ...shown }) : []) {
        byId.set(row.id, { ...row, question });
      }
    }
  }
  return byId;
}

/** An item counts only once each of its rows has a label, in the file or on the server. */
function isComplete(rowId: string, labelled: ReadonlySet<string>, byItem: Map<string, StoredRow[]>): boolean {
  return (byItem.get(itemOfRow(rowId)) ?? []).every(({ id, mine }) => labelled.has(id) || mine !== null);
}

/** One judgment from the rows of one item: those that the file changes, and what is stored for the others. */
function judgmentOf(type: ItemType, rules: TaskRules, own: StoredRow[], changes: Map<string, Choice>): JudgeRecord {
  const { item } = own[0] as StoredRow;
  const choices = own.flatMap(({ id, mine }) => changes.get(id) ?? mine ?? []);
  const labelled = type.valueOfLabel(choices.map(({ label }) => label).join(CATEGORY_SEPARATOR), rules);
  const given = fieldsIn(type.form.value, { ...labelled, ...fieldsWithColumns(type.workbook, choices[0] ?? {}) });
  return {
    id: randomUUID(),
    item: item.id,
    value: type.merge && item.mine ? type.merge(item.mine, given) : given,
    comment: [...new Set(choices.flatMap(({ comment }) => comment ?? []))].join('\n') || null,
    referred: item.mine?.referred,
  };
}

/** After an import: tells of each row that is not what counts for its item, whether or not it was imported before. */
function compareWithStored(
  labelled: LabelledRow[],
  known: KnownRows,
  items: Map<string, StoredRow>,
): { uncounted: number; warnings: Problem[] } {
  const warnings: Problem[] = [];
  let uncounted = 0;
  for (const row of labelled) {
    const { mine: stored, scale } = items.get(row.item) ?? {};
    if (!stored || !scale) {
      uncounted++;
      warnings.push(
        problemAt(row, 'label', known[row.item]?.uncounted ? OFFLINE_PROBLEMS.gone : OFFLINE_PROBLEMS.lapsed),
      );
    } else if (!same(row.choice, stored)) {
      warnings.push(problemAt(row, 'label', OFFLINE_PROBLEMS.outdated(labelTitle(stored.label, [scale]))));
    }
  }
  return { uncounted, warnings };
}

@Injectable()
export class WorkbookImport {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: WorkbookJudges,
    private readonly assignments: Assignments,
  ) {}

  @InBackground()
  async receive(caller: TaskScope, scope: TaskScope, source: Source, language: Language): Promise<WorkbookReceipt> {
    const { manager } = this.dataSource;
    const { task } = scope;
    const judge = await this.judges.atWork(scope);
    const type = itemTypeOf(task);
    const filled = await readOfflineWorkbook(source, type.workbook);
    if (filled.reference === null) throw refusal(filled.problems);
    const workbook = await lockWorkbook(manager, task, filled.reference);
    if (workbook?.judge !== judge.id) {
      throw refusal([problemOfFile(source.name, workbook ? OFFLINE_PROBLEMS.otherJudge : OFFLINE_PROBLEMS.otherTask)]);
    }
    if (filled.problems.length > 0) throw refusal(filled.problems);

    const items = await storedRows(manager, scope, await questionsOf(manager, task), workbook);
    const expected = new Map(Object.keys(workbook.known).map((id) => [id, items.get(id) ?? null]));
    const checked = { columns: type.workbook.columns, scales: type.scales(task.rules), rules: task.rules };
    const { labelled: filledIn, problems } = checkRows(filled.rows, expected, checked);
    const filledIds = new Set(filledIn.map(({ item }) => item));
    const byItem = groupBy(items.values(), ({ item }) => item.id);
    const labelled = filledIn.filter((row) => {
      if (isComplete(row.item, filledIds, byItem)) return true;
      problems.push(problemAt(row, 'label', OFFLINE_PROBLEMS.incomplete));
      return false;
    });
    if (hasErrors(problems)) throw refusal(problems);

    // A judge whose reservation has ended still counts where nobody has taken their place.
    const news = labelled.filter(
      ({ item, choice }) => workbook.known[item]?.uncounted || !same(choice, workbook.known[item]),
    );
    const newItems = news.flatMap(({ item }) => items.get(item)?.item ?? []);
    for (const [question, own] of groupBy(newItems, (item) => item.question)) {
      const ids = own.map(({ id }) => id);
      if (own.some(({ seated }) => !seated)) await this.assignments.takeFor(task, judge.id, question, ids);
    }

    const outcome = await this.dataSource.transaction((within) =>
      this.store(within, caller, scope, workbook.id, labelled),
    );
    const vanished = problems.filter(({ code }) => code === OFFLINE_PROBLEMS.gone.code).length;
    return {
      saved: outcome.saved,
      unchanged: labelled.length - outcome.saved - outcome.uncounted,
      uncounted: outcome.uncounted + vanished,
      empty: expected.size - labelled.length - vanished,
      problems: capProblems(
        [...problems, ...outcome.problems].sort(
          (a, b) => a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0),
        ),
      ).map((problem) => showProblem(problem, language)),
    };
  }

  /** Only rows that changed since the server last saw them count, so an old file undoes nothing done on the site. */
  private async store(
    manager: EntityManager,
    caller: TaskScope,
    scope: TaskScope,
    reference: string,
    labelled: LabelledRow[],
  ): Promise<Outcome> {
    const workbook = found(await lockWorkbook(manager, scope.task, reference));
    const { known } = workbook;
    const asked = await questionsOf(manager, scope.task);
    const items = await storedRows(manager, scope, asked, workbook);
    const problems: Problem[] = [];
    const changed = labelled.filter((row) => {
      const before = known[row.item];
      const stored = items.get(row.item);
      if (!stored || (same(row.choice, before) && !(before?.uncounted && stored.item.seated))) return false;
      known[row.item] = row.choice;
      if (same(row.choice, stored.mine)) return false;
      if (stored.mine && !same(stored.mine, before)) problems.push(problemAt(row, 'label', OFFLINE_PROBLEMS.replaces));
      return true;
    });
    const changes = new Map(changed.map(({ item, choice }) => [item, choice]));
    const labels = [...groupBy(items.values(), ({ item }) => item.id).values()]
      .filter((own) => own.some(({ id }) => changes.has(id)))
      .map((own) => judgmentOf(itemTypeOf(scope.task), scope.task.rules, own, changes));
    const receipts = await storeJudgeLabels(manager, scope.task, workbook.judge, labels);
    const counted = new Set(labels.filter((_, index) => receipts[index]?.counted).map(({ item }) => item));
    for (const { item, choice } of changed) known[item] = { ...choice, uncounted: !counted.has(itemOfRow(item)) };
    await storeKnownRows(manager, workbook);

    if (changed.length > 0) {
      const questions = new Set(changed.flatMap(({ item }) => items.get(item)?.question.id ?? []));
      if (labelsAlterPool(scope.task)) await refreshPool(manager, scope, [...questions]);
      const what = {
        en: `Imported the judging workbook of ${scope.user.name} (labels: ${changed.length})`,
        fr: `A importé le classeur de jugement de ${scope.user.name} (jugements : ${changed.length})`,
      };
      await audit(manager, caller, 'change', what, scope.user);
    }
    const storedNow = await storedRows(manager, scope, asked, workbook);
    const { uncounted, warnings } = compareWithStored(labelled, known, storedNow);
    return {
      saved: changed.filter(({ item }) => counted.has(itemOfRow(item))).length,
      uncounted,
      problems: [...problems, ...warnings],
    };
  }
}
