import pg from 'pg';
import type { DataSource, EntityTarget, ObjectLiteral } from 'typeorm';

/** Unlike `Date`, it reads every time that PostgreSQL writes. */
const parseTime = pg.types.getTypeParser(pg.types.builtins.TIMESTAMPTZ) as (text: string) => Date;

/**
 * An entity from its row as JSON. TypeORM's `find` builds its SQL anew each time and reads one table a statement, which
 * was most of the cost of a simple request.
 */
export function entityFrom<Entity extends ObjectLiteral>(
  dataSource: DataSource,
  target: EntityTarget<Entity>,
  row: Record<string, unknown>,
): Entity {
  const metadata = dataSource.getMetadata(target);
  const entity = metadata.create() as Record<string, unknown>;
  for (const { propertyName, databaseName, type } of metadata.columns) {
    const value = row[databaseName];
    entity[propertyName] =
      type === 'timestamptz' && value !== null ? parseTime((value as string).replace('T', ' ')) : value;
  }
  return entity as Entity;
}
