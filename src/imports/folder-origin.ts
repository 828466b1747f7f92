import type { CampaignFile } from '../formats/campaign-file.js';
import { CHECKSUMS_FILE } from '../formats/package/checksums.js';
import { RESULTS_FILE } from '../formats/package/results-file.js';
import { type Folder, sha256Of } from '../formats/source.js';
import { digestOf } from './merge/fields.js';

/** Names the history against which a folder is merged. A package keeps its name when its other files are edited. */
export async function originOf(folder: Folder, file: CampaignFile, isPackage: boolean): Promise<string> {
  if (!isPackage) return file.version ?? '';
  const checksums: string[] = [];
  for (const path of [RESULTS_FILE, CHECKSUMS_FILE]) {
    const source = await folder.file(path);
    if (source) checksums.push(await sha256Of(source));
  }
  return `package ${digestOf(checksums)}`;
}
