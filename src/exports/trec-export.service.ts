import { Injectable } from '@nestjs/common';
import type { KindId } from '../evaluation/rules.js';
import { bufferSource } from '../formats/source.js';
import { writeZip, type ZipEntry } from '../formats/zip.js';
import { Refusal } from '../platform/refusal.js';
import { Results } from '../results/results.service.js';
import type { VisibleResults, VisibleTask } from '../results/visible-results.js';
import { ExportFiles } from './export-files.service.js';
import type { ExportPlan } from './export-maker.js';
import type { Advance } from './progress.js';
import { resultsPlan, type ResultsRequest } from './results-plan.js';

export const TREC = 'trec';

export interface TrecFile {
  path: string;
  text: string;
}

/** What one kind of task has for trec_eval. */
export interface TrecWriter {
  /** Its files hold the key, so only organizers get them. */
  givesKey: boolean;
  filesOf(task: VisibleTask, advance: Advance): AsyncIterable<TrecFile>;
}

const NO_FILES = new Refusal(409, 'not-of-its-kind', {
  en: 'Only question answering has TREC files, and so has document retrieval for its organizers.',
  fr: 'Seules les questions-réponses ont des fichiers TREC, ainsi que la recherche de documents pour ses organisateurs.',
});

async function* entriesOf(tasks: readonly [VisibleTask, TrecWriter][], advance: Advance): AsyncGenerator<ZipEntry> {
  for (const [place, [task, writer]] of tasks.entries()) {
    for await (const { path, text } of writer.filesOf(task, (share) => advance((place + share) / tasks.length))) {
      yield { path, source: bufferSource(path, text) };
    }
  }
}

@Injectable()
export class TrecExport {
  private readonly writers = new Map<string, TrecWriter>();

  constructor(results: Results, files: ExportFiles) {
    files.register<ResultsRequest>(TREC, {
      step: { en: 'Preparing the TREC files', fr: 'Préparation des fichiers TREC' },
      open: (request, work) =>
        results.read(request.reader, request.options, request.language, (visible) =>
          work(this.planOf(visible, request)),
        ),
    });
  }

  register(kind: KindId, writer: TrecWriter): void {
    this.writers.set(kind, writer);
  }

  private planOf(visible: VisibleResults, request: ResultsRequest): ExportPlan {
    const tasks = visible.tasks.flatMap((task): [VisibleTask, TrecWriter][] => {
      const writer = this.writers.get(task.shown.kind);
      return writer && (task.organizes || !writer.givesKey) ? [[task, writer]] : [];
    });
    if (tasks.length === 0) throw NO_FILES;
    const what = { en: 'Downloaded the TREC files', fr: 'Fichiers TREC téléchargés' };
    return {
      ...resultsPlan(visible, request, 'trec.zip', what),
      write: (advance) => writeZip(entriesOf(tasks, advance)),
    };
  }
}
