import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { takesClass } from '../../evaluation/items.js';
import type { Language } from '../../evaluation/language.js';
import type { QuestionType, Unit } from '../../evaluation/model.js';
import { capProblems } from '../../formats/report.js';
import { hasErrors, type Problem, showProblem } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { checkRows, type ExpectedItem, type LabelledRow } from '../../formats/workbook/offline/check.js';
import { OFFLINE_PROBLEMS } from '../../formats/workbook/offline/problems.js';
import { MAX_WORKBOOK_MB, problemAt, problemOfFile, readOfflineWorkbook } from '../../formats/workbook/offline/read.js';
import type { Choice } from '../../formats/workbook/offline/write.js';
import { kindOf } from '../../kinds/index.js';
import { audit } from '../../platform/audit.js';
import { oneRow, rows } from '../../platform/database/sql.js';
import { Refusal } from '../../platform/refusal.js';
import { Assignments } from '../assignments.service.js';
import { storeJudgeLabels } from '../label-store.js';
import { Pool } from '../pool.service.js';
import { WorkbookJudges } from './offline-judges.service.js';
import type { WorkbookReceipt } from './offline.dto.js';
import type { KnownRows } from './workbook-export.service.js';

interface ItemRow extends Pick<ExpectedItem, 'answer' | 'passage' | 'document'> {
  id: string;
  question: string;
  unit: Unit;
  type: QuestionType;
  seated: boolean;
  mine: (Choice & { referred: boolean }) | null;
}

interface Workbook {
  id: string;
  judge: string;
  known: KnownRows;
}

type Outcome = Pick<WorkbookReceipt, 'saved' | 'uncounted'> & { problems: Problem[] };

const WORKBOOK = 'SELECT id, judge_id AS judge, known_rows AS known FROM workbooks WHERE id = $1 AND task_id = $2';

const same = (a: Choice | null | undefined, b: Choice | null | undefined): boolean =>
  a?.label === b?.label && a?.class === b?.class && a?.comment === b?.comment;

function refusal(problems: Problem[]): Refusal {
  const text = {
    en: 'The workbook has errors, so nothing was imported.',
    fr: 'Le classeur comporte des erreurs : rien n’a été importé.',
  };
  return new Refusal(422, 'invalid-workbook', text, capProblems(problems));
}

async function bytesOf(source: Source): Promise<Buffer> {
  async function* limited(): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of (await source.open()) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size <= MAX_WORKBOOK_MB * 1024 * 1024) yield chunk;
      else throw refusal([problemOfFile(source.name, OFFLINE_PROBLEMS.tooLarge(MAX_WORKBOOK_MB))]);
    }
  }
  return buffer(limited());
}

async function itemsOf(manager: EntityManager, { judge, known }: Workbook): Promise<Map<string, ItemRow>> {
  const items = await rows<ItemRow>(
    manager,
    `SELECT i.id, i.question, i.unit, i.answer, i.passage, i.document, q.type,
       EXISTS (SELECT FROM assignments WHERE item_id = i.id AND judge_id = $2) AS seated,
       (SELECT CASE WHEN label IS NOT NULL THEN
          json_build_object('label', label, 'class', class, 'comment', comment, 'referred', referred) END
        FROM counted_judgments WHERE item_id = i.id AND judge_id = $2 AND role = 'judge'
        ORDER BY sequence DESC, serial DESC LIMIT 1) AS mine
     FROM items i JOIN questions q ON q.task_id = i.task_id AND q.id = i.question WHERE i.id = ANY ($1)`,
    [Object.keys(known), judge],
  );
  return new Map(items.map((item) => [item.id, item]));
}

/** After an import: tells of each row that is not what counts for its item, whether or not it was imported before. */
function compareWithStored(
  labelled: LabelledRow[],
  known: KnownRows,
  items: Map<string, ItemRow>,
): { uncounted: number; warnings: Problem[] } {
  const warnings: Problem[] = [];
  let uncounted = 0;
  for (const row of labelled) {
    const stored = items.get(row.item)?.mine;
    if (!stored) {
      uncounted++;
      warnings.push(
        problemAt(row, 'label', known[row.item]?.uncounted ? OFFLINE_PROBLEMS.gone : OFFLINE_PROBLEMS.lapsed),
      );
    } else if (!same(row.choice, stored)) {
      warnings.push(problemAt(row, 'label', OFFLINE_PROBLEMS.outdated(stored.label)));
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
    private readonly pool: Pool,
  ) {}

  async receive(caller: TaskScope, scope: TaskScope, source: Source, language: Language): Promise<WorkbookReceipt> {
    const { manager } = this.dataSource;
    const { task } = scope;
    const judge = await this.judges.atWork(scope);
    const filled = await readOfflineWorkbook(source.name, await bytesOf(source));
    if (filled.reference === null) throw refusal(filled.problems);
    const [workbook] = await rows<Workbook>(manager, WORKBOOK, [filled.reference, task.id]);
    if (workbook?.judge !== judge.id) {
      throw refusal([problemOfFile(source.name, workbook ? OFFLINE_PROBLEMS.otherJudge : OFFLINE_PROBLEMS.otherTask)]);
    }

    const items = await itemsOf(manager, workbook);
    const expected = new Map<string, ExpectedItem | null>(Object.keys(workbook.known).map((id) => [id, null]));
    for (const item of items.values()) {
      const labels = kindOf(task.kind).labelsFor(item.unit);
      expected.set(item.id, {
        ...item,
        labels,
        takesClass: (label) => takesClass(item.type, label, task.rules.credit),
      });
    }
    const { labelled, problems } = checkRows(filled.rows, expected);
    if (hasErrors(problems)) throw refusal(problems);

    // A judge whose reservation has ended still counts where nobody has taken their place.
    const news = labelled.filter(
      ({ item, choice }) => workbook.known[item]?.uncounted || !same(choice, workbook.known[item]),
    );
    const unseated = news.flatMap(({ item }) => items.get(item) ?? []).filter(({ seated }) => !seated);
    for (const id of new Set(unseated.map(({ question }) => question))) await this.assignments.take(task, judge.id, id);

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
    const workbook = await oneRow<Workbook>(manager, `${WORKBOOK} FOR UPDATE`, [reference, scope.task.id]);
    const { known } = workbook;
    const items = await itemsOf(manager, workbook);
    const problems: Problem[] = [];
    const changed = labelled.filter((row) => {
      const [before, item] = [known[row.item], items.get(row.item)];
      if (!item || (same(row.choice, before) && !(before?.uncounted && item.seated))) return false;
      known[row.item] = row.choice;
      if (same(row.choice, item.mine)) return false;
      if (item.mine && !same(item.mine, before)) problems.push(problemAt(row, 'label', OFFLINE_PROBLEMS.replaces));
      return true;
    });
    const labels = changed.map(({ item, choice }) => ({
      ...choice,
      id: randomUUID(),
      item,
      referred: items.get(item)?.mine?.referred,
    }));
    const receipts = await storeJudgeLabels(manager, scope.task, workbook.judge, labels);
    changed.forEach(({ item, choice }, index) => (known[item] = { ...choice, uncounted: !receipts[index]?.counted }));
    await rows(manager, 'UPDATE workbooks SET known_rows = $2 WHERE id = $1', [reference, JSON.stringify(known)]);

    if (changed.length > 0) {
      const questions = new Set(changed.flatMap(({ item }) => items.get(item)?.question ?? []));
      if (scope.task.rules.judging.matching === 'loose') await this.pool.refresh(manager, scope, [...questions]);
      await audit(
        manager,
        caller,
        'change',
        {
          en: `Imported the judging workbook of ${scope.user.name} (labels: ${changed.length})`,
          fr: `A importé le classeur de jugement de ${scope.user.name} (jugements : ${changed.length})`,
        },
        scope.user,
      );
    }
    const { uncounted, warnings } = compareWithStored(labelled, known, await itemsOf(manager, workbook));
    return {
      saved: receipts.filter(({ counted }) => counted).length,
      uncounted,
      problems: [...problems, ...warnings],
    };
  }
}
