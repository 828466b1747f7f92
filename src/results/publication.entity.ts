import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { TaskResults } from './task-results.js';

@Entity('publications')
export class Publication {
  @PrimaryColumn('uuid') campaignId!: string;
  @PrimaryColumn('integer') number!: number;
  @Column('uuid') publishedBy!: string;
  @Column('timestamptz') publishedAt!: Date;
  @Column('jsonb') tasks!: TaskResults[];
}
