import type { CampaignFile } from '../../formats/campaign-file.js';
import type { Folder, Source } from '../../formats/source.js';

export const VERDICTS_FILE = 'verdicts.jsonl';

/** A package's campaign.yaml has a `version` that starts with this, since its other files may be left out. */
export const PACKAGE_VERSION_PREFIX = 'package-';

/** By path. Only a package has them, and they tell one that has no `version`. */
export async function verdictFiles(folder: Folder, { tasks }: CampaignFile): Promise<Map<string, Source>> {
  const files = new Map<string, Source>();
  for (const { id } of tasks) {
    const path = `tasks/${id}/${VERDICTS_FILE}`;
    const source = await folder.file(path);
    if (source && !source.files) files.set(path, source);
  }
  return files;
}
