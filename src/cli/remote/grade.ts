import { Batch } from '../../grading/batch.js';
import { Grader } from '../../grading/grader.js';
import type { GraderOptions } from '../offline/grade/options.js';
import {
  jsonEstimate,
  jsonOf,
  progressOf,
  refuseIfFruitless,
  tellTally,
  tellUnreadable,
} from '../offline/grade/report.js';
import { confirmSending, openModel, withModel } from '../offline/model/session.js';
import { printJson, tell } from '../output.js';
import { connect, type Schemas, TASK, unwrap } from './client.js';
import { findTask } from './lookup.js';
import { recordSending } from './record-sending.js';

interface Options extends GraderOptions {
  campaign: string;
  task: string;
  json?: boolean;
}

type Label = Schemas['GraderLabels']['labels'][number];

/** The server gives the prompts and takes the labels. Only this machine calls the endpoint. */
export async function gradeOnServer(options: Options): Promise<void> {
  const { campaign, task, json } = options;
  const client = openModel(options);
  const api = connect();
  const params = { path: { campaign, task } };
  await findTask(api, campaign, task);
  const { sent, ...briefing } = await unwrap(api.GET(`${TASK}/grading/briefing`, { params }));
  const version = { model: client.model, prompt: briefing.version };
  const save = (labels: Label[]): Promise<Schemas['SavedGraderLabels']> =>
    unwrap(api.POST(`${TASK}/grading/labels`, { params, body: { ...version, labels } }));
  // Nothing is paid for that the server would not take, as in an archived campaign.
  const { name } = await save([]);

  let unreadable = 0;
  async function* unlabelled(): AsyncGenerator<Schemas['GraderPrompts']['items'][number]> {
    unreadable = 0;
    for (let from: number | null = 0; from !== null;) {
      const query = { ...version, from };
      const page: Schemas['GraderPrompts'] = await unwrap(
        api.GET(`${TASK}/grading/prompts`, { params: { ...params, query } }),
      );
      unreadable += page.withoutDocument;
      yield* page.items;
      from = page.next;
    }
  }

  const grader = new Grader(client, briefing, options.replyTokens);
  const estimate = await grader.estimate(unlabelled());
  const result = (): object => ({ ...jsonOf(grader, unreadable), name });
  tellUnreadable(unreadable);
  if (estimate.calls + estimate.cached === 0 && !options.estimate) {
    tell({ en: 'No item is left for this model to label.', fr: 'Il ne reste aucun élément à juger pour ce modèle.' });
    return json ? printJson(result()) : undefined;
  }
  if (name !== client.model) {
    tell({
      en: `The task has this model’s labels under another prompt. They stay, and these are named ${name}.`,
      fr: `La tâche a des jugements de ce modèle sous d’autres instructions. Ils restent, et ceux-ci portent le nom ${name}.`,
    });
  }
  if (!(await confirmSending(client, options, { sent, estimate, record: recordSending(api, params) }))) {
    return json ? printJson(jsonEstimate(estimate)) : undefined;
  }

  const batch = new Batch(save);
  const advance = progressOf(grader, estimate);
  await withModel(client, () =>
    grader
      .gradeEach(unlabelled(), async ({ id }, grade) => {
        advance();
        if (grade) await batch.add({ item: id, ...grade });
      })
      .finally(() => batch.flush())
      .finally(() => tellTally(grader)),
  );
  refuseIfFruitless(grader, unreadable);
  if (json) printJson(result());
}
