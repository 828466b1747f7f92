import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('files')
export class StoredFile {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('bigint', { transformer: { from: Number, to: (size: number): number => size } }) size!: number;
  /** Empty for a file that came in parts. */
  @Column('text') sha256!: string;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
}
