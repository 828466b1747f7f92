import { type CampaignFile, filesOf } from '../formats/campaign-file.js';
import { PACKAGE_VERSION_PREFIX, verdictFiles } from '../outputs/package/marks.js';
import { RESULTS_FILE } from '../outputs/package/results-file.js';
import { type Folder, sha256Of } from '../formats/source.js';
import { digestOf } from './merge/fields.js';

/** Names the history against which a folder is merged. A package keeps its name when its task's files are edited. */
export async function originOf(folder: Folder, file: CampaignFile, hasResults: boolean): Promise<string> {
  if (file.version) return file.version;
  const marks = await verdictFiles(folder, file);
  // A folder that was written by hand may keep its own judgments under that name.
  for (const path of filesOf(file)) marks.delete(path);
  const results = hasResults ? await folder.file(RESULTS_FILE) : null;
  if (results) marks.set(RESULTS_FILE, results);
  if (marks.size === 0) return '';

  const checksums: string[] = [];
  for (const source of marks.values()) checksums.push(await sha256Of(source));
  return PACKAGE_VERSION_PREFIX + digestOf(checksums);
}

export const isPackage = (origin: string): boolean => origin.startsWith(PACKAGE_VERSION_PREFIX);
