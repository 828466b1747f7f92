import type { Read } from '../../formats/problem.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { gradedKey } from '../graded/item.js';
import { readGrades } from '../graded/read-grades.js';
import type { GradedRules } from '../graded/rules.js';
import { knownRuns, type TableContext } from '../judgment-table.js';
import type { LooseFiles } from '../kind.js';
import { checkRun } from './check-run.js';
import { SUPPORT, supportItem } from './parts.js';
import { sentencesOf } from './sentences.js';

/** The judgments show which citations were checked. Problems are left to the readers that come next. */
export async function setupFromFiles(
  graded: GradedRules,
  context: TableContext,
  files: LooseFiles,
): Read<{ setup: TaskSetup }> {
  const { setup } = context;
  if (!files.judgments) return { setup, problems: [] };
  const runs = [];
  for (const [at, source] of files.runs.entries()) {
    const { responses } = await checkRun(source, { ...context, documents: null });
    runs.push({ id: context.runs[at] ?? '', responses });
  }
  const { judgments } = await readGrades(graded, files.judgments, { ...context, ...knownRuns(runs) });
  const judged = new Set(judgments.flatMap(({ item }) => (item.scale === SUPPORT.id ? gradedKey(item) : [])));

  const keysBySentence = runs
    .flatMap(({ responses }) => responses)
    .flatMap((response) =>
      sentencesOf(response).map(({ text, citations }) =>
        citations.map((id) => gradedKey(supportItem(response.question, text, id))),
      ),
    );
  const firsts = new Set(keysBySentence.map(([first]) => first));
  const further = keysBySentence.flat().filter((key) => !firsts.has(key));
  const judgesAll = further.length === 0 || further.some((key) => judged.has(key));
  const citations = judged.size === 0 ? 'none' : judgesAll ? 'all' : 'first';
  const rules = { ...setup.rules, settings: { ...setup.rules.settings, citations } };
  return { setup: { ...setup, rules, hasDocuments: setup.hasDocuments || judged.size > 0 }, problems: [] };
}
