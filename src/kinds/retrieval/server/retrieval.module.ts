import { Module } from '@nestjs/common';
import { TrecExport, type TrecFile } from '../../../exports/trec-export.service.js';
import { distinctFileNames } from '../../../formats/file-names.js';
import { runLabel } from '../../../outputs/workbook/series.js';
import type { VisibleTask } from '../../../results/visible-results.js';
import type { GradedJudgment } from '../../graded/item.js';
import { qrelsOf, runLines } from '../trec-files.js';

/** `TASK.qrels`, and `TASK.RUN.run` for each run that those qrels score. */
async function* filesOf(task: VisibleTask, advance: (share: number) => void): AsyncGenerator<TrecFile> {
  const { shown } = task;
  const detail = await task.detail();
  const qrels: string[] = [];
  for await (const { judgments } of detail.only([]).questionByQuestion()) {
    qrels.push(qrelsOf(judgments as unknown as GradedJudgment[], detail.setup));
  }
  yield { path: `${shown.id}.qrels`, text: qrels.join('') };

  const ids = detail.runIds.filter((id) => shown.runs.find((run) => run.id === id)?.standing !== 'later');
  const tags = distinctFileNames(ids.map((id) => runLabel(shown, id)));
  for (const [at, id] of ids.entries()) {
    advance(at / ids.length);
    const tag = tags[at] as string;
    const { byQuestion } = await detail.judgedRun(id);
    const topics = [...byQuestion].map(([question, judged]) => {
      const responses = judged.map(({ response }) => response);
      return runLines(question, responses, tag);
    });
    yield { path: `${shown.id}.${tag}.run`, text: topics.join('') };
  }
}

@Module({})
export class RetrievalModule {
  constructor(trec: TrecExport) {
    trec.register('retrieval', { givesKey: true, filesOf });
  }
}
