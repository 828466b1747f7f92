import { CliRefusal, printJson, printLines } from '../../../cli/output.js';
import { connect, pollUntil, TASK, unwrap } from '../../../cli/remote/client.js';
import { findTask } from '../../../cli/remote/lookup.js';

export async function runOnServer(campaign: string, task: string, json = false): Promise<void> {
  const api = connect();
  await findTask(api, campaign, task);
  const { job } = await unwrap(api.POST(`${TASK}/baseline`, { params: { path: { campaign, task } } }));
  const { failure, problems, subject, changes } = await pollUntil(
    () => unwrap(api.GET('/api/jobs/{job}', { params: { path: { job } } })),
    ({ state }) => state === 'done' || state === 'failed',
  );
  if (failure) throw new CliRefusal(failure.message, problems);
  if (json) printJson({ run: subject });
  else printLines(...changes);
}
