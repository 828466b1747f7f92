import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('publications')
export class Publication {
  @PrimaryColumn('uuid') campaignId!: string;
  @PrimaryColumn('integer') number!: number;
  @Column('uuid') publishedBy!: string;
  @Column('timestamptz') publishedAt!: Date;
  @Column('text', { nullable: true }) note!: string | null;
}
