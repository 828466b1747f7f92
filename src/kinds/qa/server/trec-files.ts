import type { Advance } from '../../../exports/progress.js';
import type { TrecFile } from '../../../exports/trec-export.service.js';
import type { VisibleTask } from '../../../results/visible-results.js';
import { trecFiles, type TrecTask } from '../analysis/trec-export.js';
import type { QaQuestion, QaRun } from '../scoring/judged.js';

export async function* trecFilesOf(task: VisibleTask, advance: Advance): AsyncGenerator<TrecFile> {
  const detail = await task.detail();
  const { runIds } = detail;
  const source: TrecTask = {
    questions: detail.questions as QaQuestion[],
    runIds,
    judgedRun(id) {
      advance(runIds.indexOf(id) / runIds.length);
      return detail.judgedRun(id) as Promise<QaRun>;
    },
  };
  yield* trecFiles(task.shown, source, detail.setup.rules);
}
