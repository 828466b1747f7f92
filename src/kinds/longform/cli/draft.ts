import type { ModelOptions } from '../../../cli/offline/model/options.js';
import { confirmSending, type Plan, withModel } from '../../../cli/offline/model/session.js';
import { CliRefusal, printJson, printLines, say } from '../../../cli/output.js';
import type { ModelClient } from '../../../models/client.js';
import {
  describeDrafted,
  draftNuggets,
  draftRequest,
  type Material,
  NOTHING_TO_DRAFT,
  type Proposal,
  SENT_TO_DRAFT,
} from '../draft-nuggets.js';

export interface DraftOptions extends ModelOptions {
  json?: boolean;
}

interface Work extends Pick<Plan, 'record'> {
  materials: readonly Material[];
  keep: (question: string, drafts: Proposal[]) => unknown;
  /** If there are drafts. It says what to do with them. */
  finish: () => Promise<string>;
}

/** What the command does, wherever the answers come from and the drafts go. */
export async function draft(client: ModelClient, options: DraftOptions, work: Work): Promise<void> {
  const materials = work.materials.filter(({ answers }) => answers.length > 0);
  if (materials.length === 0) throw new CliRefusal(NOTHING_TO_DRAFT);
  const estimate = await client.estimate(materials.map(draftRequest));
  if (!(await confirmSending(client, options, { sent: SENT_TO_DRAFT, estimate, record: work.record }))) {
    if (options.json) printJson({ estimate });
    return;
  }
  const drafted = await withModel(client, () => draftNuggets(client, materials, work.keep));
  const lines = describeDrafted(drafted).map(say);
  const counts = { ...drafted, skipped: drafted.skipped.count, usage: client.usage };
  if (drafted.drafts === 0) throw new CliRefusal(lines.join('\n'), [], counts);
  const advice = await work.finish();
  if (options.json) printJson(counts);
  else printLines(...lines, advice);
}
