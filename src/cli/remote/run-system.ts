import { describeEstimate } from '../../models/wording.js';
import { CliRefusal, printJson, printLines, say } from '../output.js';
import { connect, pollUntil, type Schemas, TASK, unwrap } from './client.js';
import { findTask } from './lookup.js';
import { ProgressLine } from './progress-line.js';

export interface RemoteSystemOptions extends Pick<
  Schemas['StartSystem'],
  'system' | 'endpoint' | 'model' | 'embeddingModel' | 'maxCalls' | 'maxTokens'
> {
  campaign: string;
  task: string;
  set?: Record<string, string>;
  estimate?: boolean;
  yes?: boolean;
  json?: boolean;
}

const ANSWERING = { en: 'Answering the questions', fr: 'Réponse aux questions' };
const OVERTAKEN = {
  en: 'It has ended, and another system has been started since. See the task’s Runs tab.',
  fr: 'Il a pris fin, et un autre système a été lancé depuis. Voyez l’onglet Runs de la tâche.',
};

/** The server does the work, at one of its operator's endpoints, and goes on if this command is interrupted. */
export async function runSystemOnServer(options: RemoteSystemOptions): Promise<void> {
  const { campaign, task, system, endpoint, model, embeddingModel, maxCalls, maxTokens, json } = options;
  const api = connect();
  await findTask(api, campaign, task);
  const params = { path: { campaign, task } };
  const settings = { ...(embeddingModel && { retrieval: 'dense' }), ...options.set };
  const body = { system, settings, endpoint, model, embeddingModel, maxCalls, maxTokens, confirm: options.yes };
  if (options.estimate) {
    const estimate = await unwrap(api.POST(`${TASK}/systems/estimate`, { params, body }));
    return json ? printJson({ estimate }) : printLines(say(describeEstimate(estimate)));
  }

  const { id } = await unwrap(api.POST(`${TASK}/systems`, { params, body }));
  const line = new ProgressLine();
  const follow = async (): Promise<Schemas['SystemRun']> => {
    const { latest } = await unwrap(api.GET(`${TASK}/systems`, { params }));
    if (latest?.id !== id) throw new CliRefusal(OVERTAKEN);
    line.show(say(ANSWERING), { done: latest.done, total: latest.total, secondsLeft: null });
    return latest;
  };
  const ended = await pollUntil(follow, ({ state }) => state !== 'running').finally(() => line.clear());
  const report = [ended.outcome, ended.spending].flatMap((text) => (text ? say(text) : [])).join(' ');
  if (ended.state !== 'done') throw new CliRefusal(report);
  if (json) printJson({ run: ended.runs[0]?.id, runs: ended.runs, usage: ended.usage });
  else printLines(report, ...ended.runs.map(({ name }) => name));
}
