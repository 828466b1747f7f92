import type { EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import type { Task } from '../campaigns/task.entity.js';
import { Corpus } from '../corpora/corpus.entity.js';
import { compareCodePoints } from '../evaluation/collections.js';
import type { Localized } from '../evaluation/language.js';
import type { ProvidedRanking } from '../formats/provided-documents.js';
import { imagesOf } from '../questions/images.service.js';
import { loadProvided } from '../questions/provided/provided.store.js';
import { questionsOf } from '../questions/questions.store.js';
import { Run } from '../runs/run.entity.js';
import { storedValuesAttachment } from './folder-values.js';
import { type NewTeamFile, teamFilesOf } from '../team-files/team-files.store.js';
import { corpusChecksum } from './folders.store.js';
import {
  type Attachment,
  type CorpusAttachment,
  type DefinedFile,
  type DefinedRun,
  runKey,
  type StoredDefinition,
  type StoredTaskDefinition,
} from './merge/definition.js';
import { digestOf } from './merge/fields.js';

const WAS_LIVE: readonly string[] = ['replaced', 'withdrawn'];

/** Two files of one name and size are told apart by the start of their checksums. */
function attachment(checksum: string, { en, fr }: Localized): Attachment {
  const mark = checksum.slice(0, 8);
  return { checksum, summary: { en: `${en} (checksum ${mark})`, fr: `${fr} (empreinte ${mark})` } };
}

export function fileAttachment({ name, sha256 }: { name: string; sha256: string }): Attachment {
  return attachment(sha256, { en: name, fr: name });
}

export function definedFile({ name, fileId, sha256, description, licence, releaseAt }: NewTeamFile): DefinedFile {
  return { name, content: { ...fileAttachment({ name, sha256 }), id: fileId }, description, licence, releaseAt };
}

export function rankingAttachment(ranking: ProvidedRanking): Attachment | null {
  if (ranking.size === 0) return null;
  const checksum = digestOf([...ranking].sort(([a], [b]) => compareCodePoints(a, b)));
  return attachment(checksum, { en: `questions ranked: ${ranking.size}`, fr: `questions classées : ${ranking.size}` });
}

export async function corpusAttachment(manager: EntityManager, id: string): Promise<CorpusAttachment> {
  const { sha256, documentCount } = await manager.findOneByOrFail(Corpus, { id });
  const size = { en: `documents: ${documentCount}`, fr: `documents : ${documentCount}` };
  return { ...attachment(await corpusChecksum(manager, sha256), size), id };
}

function definedRun({ team, name, file }: Run): DefinedRun {
  return { ...fileAttachment(file), team: team.name, name, baseline: team.baseline };
}

/** Describes what the server holds, so that it can be compared with a folder. */
export async function storedDefinition(
  manager: EntityManager,
  campaign: Campaign,
  tasks: readonly Task[],
): Promise<StoredDefinition> {
  const { title, description, language, timezone, registration, home } = campaign;
  const defined: StoredTaskDefinition[] = [];
  for (const task of tasks) defined.push(await storedTask(manager, task));
  return { settings: { title, description, language, timezone, registration, home }, tasks: defined };
}

async function storedTask(manager: EntityManager, task: Task): Promise<StoredTaskDefinition> {
  const { title, description, kind, guidelines, licence, rules, rehearsal, targetMix } = task;
  const { corpusAt, questionsAt, deadlineAt, externalCorpus } = task;
  const corpus = task.corpusId === null ? null : await corpusAttachment(manager, task.corpusId);
  const images = await imagesOf(manager, task);
  const versions = await manager.find(Run, {
    where: { taskId: task.id },
    relations: { team: true, file: true },
    order: { receivedAt: 'ASC' },
  });
  const live = versions.filter(({ status }) => status === 'accepted').map(definedRun);
  const imported = versions.filter((run) => run.imported).map(definedRun);
  const lastImported = new Map(imported.map((run) => [runKey(run), run]));
  const sent = versions.filter((run) => !run.imported && WAS_LIVE.includes(run.status)).map(definedRun);
  const questions = await questionsOf(manager, task);
  const dates = { corpusAt, questionsAt, deadlineAt };
  const corpora = { corpus, externalCorpus };
  return {
    slug: task.slug,
    settings: { title, description, kind, guidelines, licence, rules, rehearsal, targetMix, ...corpora, ...dates },
    questions,
    images: images && fileAttachment(images),
    provided: rankingAttachment(await loadProvided(manager, task, { withWithdrawn: true })),
    values: await storedValuesAttachment(manager, task, versions, questions),
    files: (await teamFilesOf(manager, task)).map(definedFile),
    runs: live,
    receivedRuns: [...live, ...lastImported.values(), ...sent],
  };
}
