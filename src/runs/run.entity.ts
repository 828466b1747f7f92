import { Column, Entity, JoinColumn, ManyToOne, PrimaryGeneratedColumn, type Relation } from 'typeorm';
import { Team } from '../campaigns/team.entity.js';
import type { Problem } from '../formats/problem.js';
import type { Reading, ReadingHints } from '../formats/reading.js';
import { StoredFile } from '../platform/files/stored-file.entity.js';

export const RUN_STATUSES = ['checking', 'accepted', 'refused', 'failed', 'replaced', 'withdrawn'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const RUN_STANDINGS = ['official', 'unofficial', 'disqualified', 'baseline'] as const;
export type RunStanding = (typeof RUN_STANDINGS)[number];

export const RUN_METHODS = ['automatic', 'manual'] as const;
export type RunMethod = (typeof RUN_METHODS)[number];

/** One version of a run. Only an accepted one is judged and scored. */
@Entity('runs')
export class Run {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') taskId!: string;
  @Column('uuid') teamId!: string;
  @Column('text') name!: string;
  @Column('uuid') fileId!: string;
  @Column('text') status!: RunStatus;
  @Column('text', { default: 'official' }) standing!: RunStanding;
  /** Null for an official run and for a baseline. */
  @Column('text', { nullable: true }) standingReason!: string | null;
  /** It came in as unofficial, which it becomes again if it is disqualified and then reinstated. */
  @Column('boolean', { default: false }) outsideQuota!: boolean;
  /** Why an organizer uploaded it in the team's place. */
  @Column('text', { nullable: true }) uploadReason!: string | null;
  @Column('text', { default: '' }) description!: string;
  @Column('text', { nullable: true }) method!: RunMethod | null;
  @Column('text', { default: '' }) resources!: string;
  /** The team allows the run to be given to others. */
  @Column('boolean', { default: false }) shareable!: boolean;
  @Column('boolean') imported!: boolean;
  @Column('uuid', { nullable: true }) submittedBy!: string | null;
  @Column('timestamptz') receivedAt!: Date;
  @Column('integer') responseCount!: number;
  /** How its sender asked for the file to be read. */
  @Column('jsonb', { nullable: true }) hints!: ReadingHints | null;
  /** How the check read it. */
  @Column('jsonb', { nullable: true }) reading!: Reading | null;
  @Column('jsonb') problems!: Problem[];

  @ManyToOne(() => Team) @JoinColumn({ name: 'team_id' }) team!: Relation<Team>;
  @ManyToOne(() => StoredFile) @JoinColumn({ name: 'file_id' }) file!: Relation<StoredFile>;
}

export type SystemDescription = Pick<Run, 'description' | 'method' | 'resources' | 'shareable'>;
