import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('teams')
export class Team {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') campaignId!: string;
  @Column('text') name!: string;
  /** Holds the campaign's baseline runs. It has no member, and is in no list of teams. */
  @Column('boolean', { default: false }) baseline!: boolean;
}
