import { firstFew } from '../../../formats/messages/catalog.js';
import { printJson, printLines, say, tell } from '../../output.js';
import { type Api, askUnlessYes, connect, TASK, unwrap } from '../client.js';
import { findTask } from '../lookup.js';
import type { CorpusOptions, MissingOptions } from './options.js';

type IdList = 'needed' | 'missing' | 'absent' | 'cited';

export async function idsOf(api: Api, { campaign, task }: CorpusOptions, list: IdList): Promise<string[]> {
  const params = { path: { campaign, task }, query: { list } };
  const lines = await unwrap(api.GET(`${TASK}/corpus/needed/file`, { params, parseAs: 'text' }));
  return (lines ?? '').split('\n').filter((id) => id !== '');
}

async function connectTo({ campaign, task }: CorpusOptions): Promise<Api> {
  const api = connect();
  await findTask(api, campaign, task);
  return api;
}

async function printIds(options: CorpusOptions, list: 'needed' | 'missing'): Promise<void> {
  const ids = await idsOf(await connectTo(options), options, list);
  if (options.json) printJson({ [list]: ids });
  else if (ids.length > 0) printLines(ids.join('\n'));
  else if (list === 'needed') tell({ en: 'No document is needed.', fr: 'Aucun document n’est attendu.' });
  else tell({ en: 'No document was declared missing.', fr: 'Aucun document n’a été déclaré introuvable.' });
}

export const listNeeded = (options: CorpusOptions): Promise<void> => printIds(options, 'needed');

async function declare(ids: string[], options: MissingOptions): Promise<void> {
  const { campaign, task, all, yes, json } = options;
  const api = await connectTo(options);
  const params = { path: { campaign, task } };
  const list = all ? await unwrap(api.GET(`${TASK}/corpus/needed`, { params })) : null;
  const count = list?.needed ?? ids.length;
  const named = `${count} (${firstFew(list?.first ?? ids)})`;
  const consequence = {
    en: `Judges will be told that these documents are not in the corpus, and will label their items so: ${named}.`,
    fr: `Les juges apprendront que ces documents ne sont pas dans le corpus, et jugeront leurs éléments en conséquence : ${named}.`,
  };
  askUnlessYes(yes, count > 0 ? [consequence] : []);
  const body = list ? { all: list.version } : { ids };
  const { declared } = await unwrap(api.POST(`${TASK}/corpus/missing`, { params, body }));
  if (json) return printJson({ declared });
  printLines(say({ en: `Declared missing: ${declared}`, fr: `Déclarés introuvables : ${declared}` }));
}

async function undo(options: MissingOptions): Promise<void> {
  const { campaign, task, json } = options;
  const api = await connectTo(options);
  const { awaited, kept } = await unwrap(
    api.DELETE(`${TASK}/corpus/missing`, { params: { path: { campaign, task } } }),
  );
  if (json) return printJson({ awaited, kept });
  printLines(
    say({
      en: `No longer declared missing: ${awaited}. Still so, since judges have labelled or hold their items: ${kept}`,
      fr: `Ne sont plus déclarés introuvables : ${awaited}. Le restent, des juges ayant jugé ou réservé leurs éléments : ${kept}`,
    }),
  );
}

export function changeMissing(ids: string[], options: MissingOptions): Promise<void> {
  if (options.undo) return undo(options);
  return options.all || ids.length > 0 ? declare(ids, options) : printIds(options, 'missing');
}
