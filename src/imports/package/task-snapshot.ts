import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { type CitedCounts, countCited } from '../../corpora/cited-documents.store.js';
import type { Question } from '../../evaluation/model.js';
import type { ProvidedRanking } from '../../formats/provided-documents.js';
import { modelsOf, type StoredModel } from '../../judging/models/model-labels.store.js';
import type { StoredFile } from '../../platform/files/stored-file.entity.js';
import { imagesOf } from '../../questions/images.service.js';
import { loadProvided } from '../../questions/provided/provided.store.js';
import { questionsOf } from '../../questions/questions.store.js';
import { namesIn, withoutNames } from '../../results/blanking.js';
import { LiveTask } from '../../results/live-task.js';
import { latestTerms } from '../../results/publications.store.js';
import { acceptedRuns } from '../../runs/runs.service.js';

/** All that a package takes from one task. Its runs and judgments are read later, through `live`. */
export interface TaskSnapshot {
  scope: TaskScope;
  live: LiveTask;
  questions: Question[];
  provided: ProvidedRanking;
  images: StoredFile | null;
  cited: CitedCounts;
  models: StoredModel[];
  /** The ids of the runs that may be given to others. */
  shareable: string[];
  anonymous: boolean;
}

export async function snapshotOf(manager: EntityManager, scope: TaskScope): Promise<TaskSnapshot> {
  const { task } = scope;
  const shareable = (await acceptedRuns(manager, task)).filter(({ standing, shareable: allowed, imported }) =>
    standing === 'official' ? allowed || imported : standing === 'baseline',
  );
  const anonymous = (await latestTerms(manager, task.id))?.anonymous ?? false;
  const names = anonymous ? await namesIn(manager, scope.campaign) : [];
  const questions = await questionsOf(manager, task);
  return {
    scope,
    live: await LiveTask.load(manager, scope),
    questions: questions.map((one) => ({ ...one, withdrawn: one.withdrawn && withoutNames(one.withdrawn, names) })),
    provided: await loadProvided(manager, task),
    images: await imagesOf(manager, task),
    cited: await countCited(manager, task),
    models: await modelsOf(manager, task),
    shareable: shareable.map(({ id }) => id).sort(),
    anonymous,
  };
}

/** As JSON. It changes with anything that the package would show of the task. */
export function versionOf({ scope, live, questions, provided, images, cited, models }: TaskSnapshot): unknown {
  return [scope.task, live.version, live.ranking, questions, [...provided], images?.id, cited, models];
}
