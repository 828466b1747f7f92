import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('publications')
export class Publication {
  @PrimaryColumn('uuid') campaignId!: string;
  @PrimaryColumn('integer') number!: number;
  @Column('uuid') publishedBy!: string;
  @Column('timestamptz') publishedAt!: Date;
  @Column('text', { nullable: true }) note!: string | null;
  /** The note as it is shown while teams are anonymous. */
  @Column('text', { nullable: true }) anonymousNote!: string | null;
  /** Of its terms and its figures, to recognise a repeated request. */
  @Column('text', { nullable: true }) fingerprint!: string | null;
}
