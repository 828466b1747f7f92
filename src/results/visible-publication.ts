import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { showAnalysis } from './analysis/shown-analysis.js';
import { publishedAnalysis, publishedDetail } from './published-details.store.js';
import { publishedTask, type Readership } from './publications.store.js';
import type { PublicationDto } from './results.dto.js';
import { type Reader, shownIds, showTask } from './shown-task.js';
import type { Analysis, RunResults, ScoredTask } from './task-results.js';
import type { VisibleTask } from './visible-results.js';

/** A task as one publication shows it to a reader, if it does. `live` gives the later runs of the reader's team. */
export async function visiblePublishedTask(
  manager: EntityManager,
  task: Task,
  { number }: PublicationDto,
  readership: Readership,
  reader: Reader,
  live: ScoredTask | null,
): Promise<VisibleTask[]> {
  const published = await publishedTask(manager, task.id, readership, number);
  if (!published) return [];
  const { terms, ranking } = published;
  const isOwnLater = (run: RunResults): boolean => run.standing === 'later' && run.teamId === reader.teamId;
  const later = live?.ranking.runs.filter(isOwnLater) ?? [];
  const runs = live ? [...ranking.runs.filter((run) => !isOwnLater(run)), ...later] : ranking.runs;
  const figures = { ...published, ranking: { ...ranking, runs }, live: false };
  const shown = showTask(figures, reader);
  // A window ends with the task's next publication, whatever its date said.
  if (shown.published?.appealsOpen) {
    shown.published.appealsOpen = (await publishedTask(manager, task.id))?.terms.number === terms.number;
  }
  const edition = { taskId: task.id, number: terms.number };
  const known = shownIds(figures, reader);
  const detail: VisibleTask['detail'] = async (level, runId) => {
    const ids = shown.runs.filter(({ id, detailed }) => detailed && id === (runId ?? id)).map(({ id }) => id);
    const fresh = [...(live?.runs ?? [])].filter(([id]) => ids.includes(id) && later.some((run) => run.id === id));
    if (live && runId && fresh.length > 0) return { ...live, runs: new Map(fresh) };
    const stored = await publishedDetail(manager, edition, ids, level);
    return { ...stored, runs: new Map([...stored.runs, ...fresh]) };
  };
  const analysed = new Map([...known].filter(([id]) => !later.some((run) => run.id === id)));
  const analysis = async (): Promise<Analysis> => showAnalysis(await publishedAnalysis(manager, edition), analysed);
  return [
    {
      shown,
      terms,
      organizes: reader.organizes,
      shownIds: known,
      underEmbargo: false,
      detail,
      statistics: analysis,
      analysis,
    },
  ];
}
