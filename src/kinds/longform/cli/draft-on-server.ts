import { openModel } from '../../../cli/offline/model/session.js';
import { say } from '../../../cli/output.js';
import { connect, TASK, type TaskParams, unwrap } from '../../../cli/remote/client.js';
import { findTask } from '../../../cli/remote/lookup.js';
import { recordSending } from '../../../cli/remote/record-sending.js';
import type { Material, Proposal } from '../draft-nuggets.js';
import { draft, type DraftOptions } from './draft.js';

/** The answers come from the server, and the drafts go there. This machine calls the model. */
export async function draftOnServer(path: TaskParams['path'], options: DraftOptions): Promise<void> {
  const client = openModel(options);
  const api = connect();
  await findTask(api, path.campaign, path.task);
  const waiting = await unwrap(api.GET(`${TASK}/nuggets/drafts`, { params: { path } }));
  const drafted = new Set(waiting.map(({ question }) => question));
  const about = (question: string): { path: TaskParams['path'] & { question: string } } => ({
    path: { ...path, question },
  });

  const materials: Material[] = [];
  for (const { id, nuggets } of await unwrap(api.GET(`${TASK}/nuggets`, { params: { path } }))) {
    if (nuggets > 0 || drafted.has(id)) continue;
    materials.push(await unwrap(api.GET(`${TASK}/nuggets/questions/{question}`, { params: about(id) })));
  }

  function keep(question: string, drafts: Proposal[]): Promise<unknown> {
    const body = { model: options.model, drafts };
    return unwrap(api.PUT(`${TASK}/nuggets/drafts/{question}`, { params: about(question), body }));
  }

  const advice = say({
    en: 'Accept or discard them on the task’s Nuggets tab. Until then they count nowhere.',
    fr: 'Acceptez-les ou écartez-les dans l’onglet Pépites de la tâche. D’ici là, elles ne comptent nulle part.',
  });
  await draft(client, options, { materials, keep, record: recordSending(api, { path }), finish: async () => advice });
}
