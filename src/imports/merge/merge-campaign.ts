import type { Question } from '../../evaluation/model.js';
import { withNuggets } from '../../evaluation/nuggets.js';
import {
  type CampaignDefinition,
  type DefinedRun,
  type DefinedSettings,
  type FolderDefinition,
  type FolderTaskDefinition,
  runKey,
  type StoredDefinition,
  type StoredTaskDefinition,
} from './definition.js';
import { digestOf, type Fields, fieldsOf, NOTHING, objectOf } from './fields.js';
import { type History, type Place, WHOLE } from './history.js';
import { questionLinks, TASK_LINKS } from './links.js';
import { mergeFiles } from './merge-files.js';
import { joinSeries } from './merge-series.js';
import type { ThreeWay } from './three-way.js';

/** The order of a campaign's tasks, or of a task's questions. */
export const ORDER = 'order';

/** Its tasks have all their settings, questions and files for teams. The rest is there only if it must be imported. */
export interface MergedCampaign extends CampaignDefinition<FolderTaskDefinition> {
  /** The ids of all the tasks, those that the folder does not name included. */
  order: string[];
}

const idsOf = (questions: readonly Question[]): string[] => questions.map(({ id }) => id);
const slugsOf = (tasks: readonly { slug: string }[]): string[] => tasks.map(({ slug }) => slug);
const wholeOf = ({ settings, questions }: FolderTaskDefinition): object => ({ ...settings, questions });

/** A folder never removes a task, a run, images, provided documents or a table of nuggets: it may just leave them out. */
export function mergeCampaign(merge: ThreeWay, server: StoredDefinition, folder: FolderDefinition): MergedCampaign {
  // A folder that the server has never seen, and that opens no registration, has not closed one either.
  const registration = folder.settings.registration ?? (merge.history.isKnown ? null : server.settings.registration);
  const settings = merge.merge({}, fieldsOf(server.settings), fieldsOf({ ...folder.settings, registration }));
  const tasks = folder.tasks.flatMap((task) => {
    const stored = server.tasks.find(({ slug }) => slug === task.slug);
    if (stored) return [mergeTask(merge, stored, task)];
    return merge.decide({ task: task.slug }, WHOLE, null, wholeOf(task)) === 'folder' ? [task] : [];
  });
  const kept = new Set([...slugsOf(server.tasks), ...slugsOf(tasks)]);
  const order = mergeOrder(merge, {}, slugsOf(server.tasks), slugsOf(folder.tasks));
  return {
    settings: objectOf(settings),
    tasks: joinSeries(tasks, server.tasks),
    order: order.filter((slug) => kept.has(slug)),
  };
}

function mergeTask(merge: ThreeWay, server: StoredTaskDefinition, folder: FolderTaskDefinition): FolderTaskDefinition {
  const place = { task: folder.slug };
  const fields = merge.merge(place, fieldsOf(server.settings), fieldsOf(folder.settings), TASK_LINKS);
  const settings = objectOf<DefinedSettings>(fields);
  const brings = (field: 'images' | 'provided' | 'values'): boolean =>
    folder[field] !== null && merge.decide(place, field, server[field], folder[field]) === 'folder';
  const runs = mergeRuns(merge, server, folder);
  // Votes on a run count only once it is there, so a new run has the file read again.
  const judgmentsAreOld = digestOf(folder.judgments) === merge.history.traceOf(place, 'judgments').last;
  const citedAreOld = digestOf(folder.cited) === merge.history.traceOf(place, 'cited').last;
  return {
    slug: folder.slug,
    settings,
    questions: mergeQuestions(merge, server.questions, folder, settings.kind),
    images: brings('images') ? folder.images : null,
    provided: brings('provided') ? folder.provided : null,
    values: brings('values') ? folder.values : null,
    files: mergeFiles(merge, server, folder),
    runs,
    judgments: judgmentsAreOld && runs.length === 0 ? null : folder.judgments,
    cited: citedAreOld ? null : folder.cited,
  };
}

function mergeQuestions(merge: ThreeWay, server: Question[], folder: FolderTaskDefinition, kind: string): Question[] {
  const links = questionLinks(kind);
  const onServer = new Map(server.map((question) => [question.id, question]));
  const inFolder = new Map(folder.questions.map((question) => [question.id, question]));
  const bringsNuggets = folder.questions.some(({ nuggets }) => nuggets);
  return mergeOrder(merge, { task: folder.slug }, idsOf(server), idsOf(folder.questions)).flatMap((id) => {
    const place = { task: folder.slug, question: id };
    const stored = onServer.get(id);
    const given = inFolder.get(id);
    if (stored && given) {
      const said = bringsNuggets ? given : withNuggets(given, stored.nuggets);
      return objectOf<Question>(merge.merge(place, fieldsOf(stored), fieldsOf(said), links));
    }
    return (merge.decide(place, WHOLE, stored, given) === 'server' ? stored : given) ?? [];
  });
}

/** Orders the ids of both sides as the winner does. An id that only the loser has follows the same id as it did there. */
function mergeOrder(merge: ThreeWay, place: Place, server: string[], folder: string[]): string[] {
  const onServer = new Set(server);
  const inFolder = new Set(folder);
  const shared = server.filter((id) => inFolder.has(id));
  const agree = folder.filter((id) => onServer.has(id)).every((id, at) => id === shared[at]);
  const serverLeads = agree || merge.decide(place, ORDER, server, folder) === 'server';

  const leading = serverLeads ? onServer : inFolder;
  const followers = new Map<string | null, string[]>();
  let previous: string | null = null;
  for (const id of serverLeads ? folder : server) {
    if (leading.has(id)) previous = id;
    else if (followers.has(previous)) followers.get(previous)?.push(id);
    else followers.set(previous, [id]);
  }
  return [...(followers.get(null) ?? []), ...[...leading].flatMap((id) => [id, ...(followers.get(id) ?? [])])];
}

function mergeRuns(merge: ThreeWay, server: StoredTaskDefinition, folder: FolderTaskDefinition): DefinedRun[] {
  const listed = new Set(folder.runs.map(runKey));
  const wasReceived = (run: DefinedRun): boolean =>
    server.receivedRuns.some((known) => {
      if (known.checksum !== run.checksum || known.name !== run.name) return false;
      // The same file under a team that the folder does not give it to: that team has been renamed.
      return runKey(known) === runKey(run) || (known.baseline === run.baseline && !listed.has(runKey(known)));
    });
  return folder.runs.filter((run) => {
    if (wasReceived(run)) return false;
    const live = server.runs.find((known) => runKey(known) === runKey(run));
    return merge.decide({ task: folder.slug, runs: true }, runKey(run), live, run) === 'folder';
  });
}

/** Records what a folder says, as the base of the next merge. */
export function recordFolder(history: History, folder: FolderDefinition): void {
  recordFields(history, {}, fieldsOf({ ...folder.settings, [ORDER]: slugsOf(folder.tasks) }));
  for (const task of folder.tasks) {
    const { slug, settings, questions, images, provided, values, judgments, cited } = task;
    const others = { images, provided, values, judgments, cited, [ORDER]: idsOf(questions), [WHOLE]: wholeOf(task) };
    recordFields(history, { task: slug }, fieldsOf({ ...settings, ...others }));
    recordFields(history, { task: slug, runs: true }, new Map(task.runs.map((run) => [runKey(run), run])));
    for (const question of questions) {
      const { id, ...fields } = question;
      recordFields(history, { task: slug, question: id }, fieldsOf({ ...fields, [WHOLE]: question }));
    }
    const present = new Set(idsOf(questions));
    for (const id of history.questionsOf(slug)) {
      if (!present.has(id)) history.record({ task: slug, question: id }, WHOLE, NOTHING);
    }
    recordFiles(history, task);
  }
}

function recordFiles(history: History, { slug, files }: FolderTaskDefinition): void {
  for (const file of files)
    recordFields(history, { task: slug, file: file.name }, fieldsOf({ ...file, [WHOLE]: file }));
  for (const name of history.filesOf(slug)) {
    if (!files.some((file) => file.name === name)) history.record({ task: slug, file: name }, WHOLE, NOTHING);
  }
}

function recordFields(history: History, place: Place, fields: Fields): void {
  for (const name of new Set([...fields.keys(), ...history.fieldsAt(place)])) {
    history.record(place, name, digestOf(fields.get(name)));
  }
}
