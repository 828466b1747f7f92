import type { CampaignSettings } from '../../campaigns/campaigns.store.js';
import type { TaskSettings } from '../../campaigns/tasks.service.js';
import type { Localized } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import type { FileTerms } from '../../team-files/team-files.store.js';

/** Something too large to compare or to quote, such as a corpus. */
export interface Attachment {
  checksum: string;
  /** What people are shown in its place. */
  summary: Localized;
}

export interface CorpusAttachment extends Attachment {
  id: string;
}

export type DefinedSettings = Omit<TaskSettings, 'slug' | 'position' | 'corpusId'> & {
  corpus: CorpusAttachment | null;
};

/** One version of a run. */
export interface DefinedRun extends Attachment {
  team: string;
  name: string;
  baseline: boolean;
}

/** A file for teams. Its content's id is that of a stored file. */
export interface DefinedFile extends FileTerms {
  name: string;
  content: Attachment & { id: string };
}

export interface TaskDefinition {
  slug: string;
  settings: DefinedSettings;
  questions: Question[];
  images: Attachment | null;
  provided: Attachment | null;
  files: DefinedFile[];
  /** Those of its external measures. */
  values: Attachment | null;
  runs: DefinedRun[];
}

export interface StoredTaskDefinition extends TaskDefinition {
  /** The versions that a folder never imports again: the live ones, the last imported, and those that a team sent. */
  receivedRuns: DefinedRun[];
}

export interface FolderTaskDefinition extends TaskDefinition {
  /** The checksum of its file of judgments. */
  judgments: string | null;
  /** The checksum of its file of the documents that runs cite, where the corpus is external. */
  cited: string | null;
}

/** All that a folder says of a campaign, in a form that can describe the server's campaign too. */
export interface CampaignDefinition<Task extends TaskDefinition> {
  settings: Omit<CampaignSettings, 'slug'>;
  tasks: Task[];
}

export type StoredDefinition = CampaignDefinition<StoredTaskDefinition>;
export type FolderDefinition = CampaignDefinition<FolderTaskDefinition>;

export function isAttachment(value: unknown): value is Attachment {
  const { checksum, summary } = (value ?? {}) as Partial<Attachment>;
  return typeof checksum === 'string' && typeof summary === 'object';
}

/** What tells a run from the others of its task, whatever its version. */
export function runKey({ team, name, baseline }: Pick<DefinedRun, 'team' | 'name' | 'baseline'>): string {
  return baseline ? name : `${name} (${team.toLowerCase()})`;
}
