import type { Sending } from '../../models/wording.js';
import { type Api, TASK, type TaskParams, unwrap } from './client.js';

/** The `record` of `confirmSending`, for a command that sends a task's data to its own endpoint. */
export function recordSending(api: Api, params: TaskParams): (sending: Sending) => Promise<void> {
  return async ({ endpoint, model, sent }) => {
    await unwrap(api.POST(`${TASK}/endpoints/sendings`, { params, body: { endpoint, model, sent: [...sent] } }));
  };
}
