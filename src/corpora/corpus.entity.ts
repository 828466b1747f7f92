import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('corpora')
export class Corpus {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** Of the file that it came from. */
  @Column('text') sha256!: string;
  @Column('integer') documentCount!: number;
}
