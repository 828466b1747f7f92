import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { namedByVersion } from '../../../evaluation/model-labels.js';
import type { RunInput } from '../../../evaluation/scores.js';
import { type CampaignFile, filesOf, type TaskFile } from '../../../formats/campaign-file.js';
import { citesDocuments } from '../../../formats/campaign/task.js';
import { diskFolder } from '../../../formats/disk.js';
import { printable } from '../../../formats/messages/catalog.js';
import { checkChecksums } from '../../../outputs/package/checksums.js';
import { type PackageResults, readPackageResults, RESULTS_FILE } from '../../../outputs/package/results-file.js';
import type { Problem } from '../../../formats/problem.js';
import { type Folder, type Source, withEncoding } from '../../../formats/source.js';
import { openTaskTables } from '../../../formats/task-tables.js';
import { zipFolder } from '../../../formats/zip.js';
import { kindOf } from '../../../kinds/index.js';
import { knownRuns, namesInTables } from '../../../kinds/judgment-table.js';
import { readCampaign, readJudged, readTaskQuestions } from '../../../kinds/task-files.js';
import { CliRefusal, say } from '../../output.js';
import { orCannotRead } from '../file-failure.js';
import type { InputProblems } from '../inputs.js';
import type { Loaded } from '../scored.js';

export interface OpenPackage extends Loaded {
  corpus: Source | null;
  /** What judges read: the corpus, or the documents that it has of an external one. */
  documents: Source | null;
  guidelines: Source | null;
  /** The ids of its runs that have a rank. */
  official: Set<string>;
  results: PackageResults | null;
}

async function folderAt(path: string, problems: InputProblems): Promise<Folder> {
  const found = await orCannotRead(path, stat(path));
  if (found.isDirectory()) return diskFolder(path);
  const zip = await zipFolder({
    size: found.size,
    read: (start, end) => createReadStream(path, { start, end: end - 1 }),
  });
  problems.add(zip.problems.map((problem) => ({ ...problem, file: path })));
  problems.refuseOnErrors();
  return zip.folder as Folder;
}

function chooseTask({ tasks }: CampaignFile, id: string | undefined): TaskFile {
  const task = id === undefined && tasks.length === 1 ? tasks[0] : tasks.find((one) => one.id === id);
  if (task) return task;
  const known = tasks.map((one) => one.id).join(', ');
  const wanted = printable(id ?? '');
  const cause =
    id === undefined
      ? { en: 'The package has several tasks.', fr: 'Le paquet contient plusieurs tâches.' }
      : { en: `The package has no task "${wanted}".`, fr: `Le paquet n’a pas de tâche « ${wanted} ».` };
  throw new CliRefusal(
    `${say(cause)} ${say({ en: `Choose with --task: ${known}.`, fr: `Choisissez avec --task : ${known}.` })}`,
  );
}

/** Reads one task of a package, or of any campaign folder. The warnings of its own files are not the user's concern. */
export async function openPackage(
  path: string,
  taskId: string | undefined,
  problems: InputProblems,
): Promise<OpenPackage> {
  const checked = <Read extends { problems: Problem[] }>(read: Read): Read => {
    problems.add(read.problems.filter(({ severity }) => severity === 'error'));
    problems.refuseOnErrors();
    return read;
  };
  const folder = await folderAt(path, problems);
  const campaign = checked(await readCampaign(folder)).campaign as CampaignFile;
  const task = chooseTask(campaign, taskId);
  problems.add(await checkChecksums(folder, [RESULTS_FILE, ...filesOf({ ...campaign, tasks: [task] })]));
  const open = async (name: string): Promise<Source> => ({
    ...((await withEncoding(folder, campaign.encoding).file(name)) as Source),
    inCampaignFolder: true,
  });

  const setup = { rules: task.rules, language: campaign.language, hasDocuments: citesDocuments(task) };
  const kind = kindOf(task.kind);
  const tables = await openTaskTables(task, open);
  const questions =
    task.questions === null
      ? []
      : checked(await readTaskQuestions(kind, await open(task.questions), setup, tables)).questions;
  const ids = namesInTables(task.runs).map(([first = '']) => first);
  const context = { setup, questions, documents: null };
  const runs = [] as RunInput[];
  const teams = new Map<string, string>();
  const official = new Set<string>();
  for (const [at, { team, file, baseline }] of task.runs.entries()) {
    const id = ids[at] ?? '';
    runs.push({ id, team, baseline, responses: checked(await kind.checkRun(await open(file), context)).responses });
    teams.set(id, team);
    if (!baseline) official.add(id);
  }
  const table = task.judgments === null ? null : await open(task.judgments);
  const judged = table && checked(await readJudged(kind, table, { ...context, ...knownRuns(runs) }));
  const judgments = judged?.judgments ?? [];
  const modelLabels = namedByVersion(judged?.modelLabels ?? []);
  const { results, problems: unreadable } = await readPackageResults(folder);
  problems.add(unreadable);
  const { sampleSeed: seed } = task;
  const sampled = results?.samples?.find((sample) => sample.task === task.id)?.questions;
  const corpus = task.corpus === null ? null : await open(task.corpus);
  return {
    id: task.id,
    kind: task.kind,
    input: { setup, questions, runs, judgments, modelLabels },
    ...(seed !== undefined && { drawn: { seed, questions: sampled } }),
    teams,
    official,
    corpus,
    documents: task.citedDocuments ? await open(task.citedDocuments) : corpus,
    guidelines: task.guidelines === null ? null : await open(task.guidelines),
    results,
  };
}
