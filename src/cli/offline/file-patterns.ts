import { existsSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';

/**
 * Parses each value of an argument that takes several files. The shells of Windows leave `*` and `?` to the program.
 * A pattern that matches nothing stays as it is, and is then reported as a missing file.
 */
export function expandFiles(given: string, earlier: string[] = []): string[] {
  if (!/[*?]/.test(given) || existsSync(given)) return [...earlier, given];
  // Brackets are common in the names of folders, and stand for themselves.
  const pattern = given.replaceAll(sep, '/').replace(/[^*?]+/g, escapePath);
  const found = globSync(pattern, { absolute: isAbsolute(given), expandDirectories: false }).sort();
  return [...earlier, ...(found.length > 0 ? found : [given])];
}
