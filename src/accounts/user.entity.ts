import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('users')
export class User {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** An e-mail address or a plain name, in lower case. */
  @Column('text') login!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('boolean') isAdmin!: boolean;
  @Column('boolean') isDemo!: boolean;
}
