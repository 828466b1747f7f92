import { groupBy } from '../evaluation/collections.js';
import type { BaseItem, BaseJudgment } from '../evaluation/judging.js';
import type { ModelLabel } from '../evaluation/model-labels.js';
import type { Problem } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import type { Judged, TableContext } from '../kinds/judgment-table.js';
import type { TaskKind } from '../kinds/kind.js';
import { readJudged } from '../kinds/task-files.js';
import type { Spool, Spooled } from '../platform/files/spool.js';

const QUESTIONS_A_GROUP = 20;

interface OfItem {
  item: BaseItem;
}

/** The judgments of a table, which call runs and judges by name. */
export interface JudgmentFile {
  judges: { judge: string | null }[];
  counts: { judgments: number; modelLabels: number };
  /** A few questions at a time. A question's rows stay together, and in their order. */
  groups(): AsyncIterable<BaseJudgment[]>;
  modelGroups(): AsyncIterable<ModelLabel[]>;
}

/** Records that wait on disk, by groups of questions. */
class Groups<Record extends OfItem> {
  count = 0;
  private readonly groupOfQuestion = new Map<string, number>();
  private readonly pieces: Spooled<Record[]>[][] = [];

  constructor(private readonly spool: Spool) {}

  async add(records: readonly Record[]): Promise<void> {
    this.count += records.length;
    for (const [group, some] of groupBy(records, ({ item }) => this.groupOf(item))) {
      (this.pieces[group] ??= []).push(await this.spool.put(some));
    }
  }

  async *inTurn(): AsyncGenerator<Record[]> {
    for (const pieces of this.pieces) yield (await Promise.all(pieces.map((load) => load()))).flat();
  }

  private groupOf({ question }: BaseItem): number {
    const { groupOfQuestion } = this;
    const group = groupOfQuestion.get(question) ?? Math.floor(groupOfQuestion.size / QUESTIONS_A_GROUP);
    groupOfQuestion.set(question, group);
    return group;
  }
}

/** Checks the whole table, and keeps its judgments in the spool, since there may be a million. */
export async function readJudgmentFile(
  kind: TaskKind,
  source: Source,
  context: TableContext,
  spool: Spool,
): Promise<{ judgments: JudgmentFile; problems: Problem[] }> {
  const judges = new Set<string | null>();
  const people = new Groups<BaseJudgment>(spool);
  const models = new Groups<ModelLabel>(spool);
  const take = async ({ judgments, modelLabels }: Judged): Promise<void> => {
    for (const { judge } of judgments) judges.add(judge);
    await people.add(judgments);
    await models.add(modelLabels);
  };
  const { problems, ...rest } = await readJudged(kind, source, { ...context, take });
  await take(rest);
  const judgments: JudgmentFile = {
    judges: [...judges].map((judge) => ({ judge })),
    counts: { judgments: people.count, modelLabels: models.count },
    groups: () => people.inTurn(),
    modelGroups: () => models.inTurn(),
  };
  return { judgments, problems };
}

type Change = <Record extends OfItem>(group: Record[]) => Record[] | Promise<Record[]>;

async function* changed<Record extends OfItem>(
  groups: AsyncIterable<Record[]>,
  change: Change,
): AsyncGenerator<Record[]> {
  for await (const group of groups) yield change(group);
}

/** The same file, each of whose groups goes through `change` when its turn comes. */
export function mapGroups(file: JudgmentFile, change: Change): JudgmentFile {
  return {
    ...file,
    groups: () => changed(file.groups(), change),
    modelGroups: () => changed(file.modelGroups(), change),
  };
}
