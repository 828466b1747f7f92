import { withoutNoModel } from '../../evaluation/model-labels.js';
import { printable } from '../../formats/messages/catalog.js';
import { jsonSampleOf } from '../offline/score-tables.js';
import { printJson, printLines, printScores, tell } from '../output.js';
import { connect, unwrap } from './client.js';
import { findCampaign, findTask } from './lookup.js';

const usesOf = ({ modelUse }: { modelUse: string[] }): string[] => withoutNoModel(modelUse);

export async function showResults(campaign: string, { task, json }: { task?: string; json?: boolean }): Promise<void> {
  const api = connect();
  await (task === undefined ? findCampaign(api, campaign) : findTask(api, campaign, task));
  const { tasks } = await unwrap(
    api.GET('/api/campaigns/{campaign}/results', { params: { path: { campaign }, query: { task } } }),
  );
  const rows = tasks.flatMap(({ id, runs, rehearsal }) =>
    runs.flatMap(({ name, team, scores, standing, standingReason, uploadedByOrganizer }) => {
      const marks = { standing, standing_reason: standingReason, uploaded_by_organizer: uploadedByOrganizer };
      return scores.map((score) => ({ task: id, team, run: name, ...score, ...marks, rehearsal }));
    }),
  );
  const scores = rows.map(({ judgedShare, ...row }) => ({ ...row, judged_share: judgedShare }));
  const samples = tasks.flatMap(({ id, sample }) => (sample ? { task: id, ...jsonSampleOf(sample) } : []));
  const uses = tasks.flatMap((one) => usesOf(one).map((text) => ({ task: one.id, text })));
  if (json) printJson({ scores, ...(samples.length > 0 && { samples }), ...(uses.length > 0 && { model_use: uses }) });
  else if (rows.length > 0) {
    for (const [at, one] of tasks.filter(({ runs }) => runs.length > 0).entries()) {
      if (at > 0) process.stdout.write('\n');
      printScores(
        rows.filter((row) => row.task === one.id),
        one,
      );
      if (usesOf(one).length > 0) printLines('', ...usesOf(one).map(printable));
    }
  } else tell({ en: 'There is no run yet.', fr: 'Il n’y a pas encore de run.' });
}
