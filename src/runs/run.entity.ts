import { Column, Entity, JoinColumn, ManyToOne, PrimaryGeneratedColumn, type Relation } from 'typeorm';
import { Team } from '../campaigns/team.entity.js';
import type { Problem } from '../formats/problem.js';
import { StoredFile } from '../platform/files/stored-file.entity.js';

export const RUN_STATUSES = ['checking', 'accepted', 'refused', 'failed', 'replaced', 'withdrawn'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

/** One version of a run. Only an accepted one is judged and scored. */
@Entity('runs')
export class Run {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') taskId!: string;
  @Column('uuid') teamId!: string;
  @Column('text') name!: string;
  @Column('uuid') fileId!: string;
  @Column('text') status!: RunStatus;
  @Column('boolean') imported!: boolean;
  @Column('uuid', { nullable: true }) submittedBy!: string | null;
  @Column('timestamptz') receivedAt!: Date;
  @Column('integer') responseCount!: number;
  @Column('jsonb') problems!: Problem[];

  @ManyToOne(() => Team) @JoinColumn({ name: 'team_id' }) team!: Relation<Team>;
  @ManyToOne(() => StoredFile) @JoinColumn({ name: 'file_id' }) file!: Relation<StoredFile>;
}
