import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { QuestionType } from '../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { Campaign } from './campaign.entity.js';

/** Times are ISO 8601, as JSON keeps them. */
export interface Extension {
  /** Null for all teams. */
  teamId: string | null;
  deadline: string;
  reason: string;
}

export interface Suspension {
  since: string;
  /** Null until the end is known. */
  until: string | null;
  reason: string;
  /** What was still under embargo when it began, and stays so while it lasts. */
  holds: { corpus: boolean; questions: boolean };
}

@Entity('tasks')
export class Task {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') campaignId!: string;
  @Column('text') slug!: string;
  @Column('integer') position!: number;
  @Column('text') title!: string;
  /** Markdown. Unlike the guidelines, it is on the home page. */
  @Column('text', { default: '' }) description!: string;
  @Column('text') kind!: string;
  @Column('text') guidelines!: string;
  @Column('jsonb') rules!: TaskRules;
  /** On development questions: it counts for nothing. */
  @Column('boolean', { default: false }) rehearsal!: boolean;
  /** How many questions of each type the organizer aims for. */
  @Column('jsonb', { nullable: true }) targetMix!: Record<QuestionType, number> | null;
  /** Markdown. Unless it is empty, a participant must accept it to get the corpus. */
  @Column('text', { default: '' }) licence!: string;
  @Column('uuid', { nullable: true }) corpusId!: string | null;
  /** In place of a hosted corpus: its name or its address, for teams. The server never calls it. */
  @Column('text', { nullable: true }) externalCorpus!: string | null;
  @Column('timestamptz', { nullable: true }) corpusAt!: Date | null;
  @Column('timestamptz', { nullable: true }) questionsAt!: Date | null;
  @Column('timestamptz', { nullable: true }) deadlineAt!: Date | null;
  /** By hand. Kept apart from the schedule, so that applying the campaign's folder again undoes neither. */
  @Column('timestamptz', { nullable: true }) openedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) closedAt!: Date | null;
  /** Only responses down to this rank are judged, lists excepted. Null is everything. */
  @Column('integer', { nullable: true }) judgingDepth!: number | null;
  /** Gives the order of its sample. It never changes, and teams learn it only from a publication. */
  @Column('text') sampleSeed!: string;
  /** Judges can no longer give or change a label; adjudicators still can. */
  @Column('boolean', { default: false }) judgingEnded!: boolean;
  /** Once it is closed, uploads come in as later runs. */
  @Column('boolean', { default: false }) takesLaterRuns!: boolean;
  @Column('boolean', { default: false }) judgesLaterRuns!: boolean;
  /** At most one for all teams, and one for each team. */
  @Column('jsonb') extensions!: Extension[];
  /** The latest one, which may have ended. */
  @Column('jsonb', { nullable: true }) suspension!: Suspension | null;
}

export interface TaskRef {
  campaign: Campaign;
  task: Task;
}

/** Whether responses cite documents, wherever the corpus is. */
export function hasDocuments({ corpusId, externalCorpus }: Pick<Task, 'corpusId' | 'externalCorpus'>): boolean {
  return corpusId !== null || externalCorpus !== null;
}

/** Whether a change touches the documents that responses cite. Another name for an external corpus does not. */
export function changesCorpus(before: Task, after: Task): boolean {
  return before.corpusId !== after.corpusId || hasDocuments(before) !== hasDocuments(after);
}

export function setupOf({ campaign, task }: TaskRef): TaskSetup {
  return { rules: task.rules, language: campaign.language, hasDocuments: hasDocuments(task) };
}
