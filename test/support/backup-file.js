import { gunzipSync } from 'node:zlib';

/** The rows of a backup, by table, each value as PostgreSQL spells it. It shares no code with the restore. */
export function tablesOf(bytes) {
  const tables = {};
  let current;
  for (const entry of gunzipSync(bytes)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))) {
    if (entry.table) tables[(current = entry).table] = [];
    if (Array.isArray(entry))
      tables[current.table].push(Object.fromEntries(current.columns.map((name, at) => [name, entry[at]])));
  }
  return tables;
}
