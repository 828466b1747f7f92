import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstFew } from '../../../formats/messages/catalog.js';
import { hasErrors, showProblem, type ShownProblem } from '../../../formats/problem.js';
import { cliLanguage, CliRefusal, printJson, printLines, printProblems, say } from '../../output.js';
import { type Api, TASK } from '../client.js';
import { importFile } from '../import-file.js';
import { idsOf } from './needed.js';
import type { UploadOptions } from './options.js';
import { type Picked, pickDocuments } from './pick.js';

const shown = ({ problems }: Picked): ShownProblem[] => problems.map((one) => showProblem(one, cliLanguage()));

/** Returns what changed. */
async function send(api: Api, file: string, picked: Picked, { campaign, task, yes }: UploadOptions): Promise<string[]> {
  if (hasErrors(picked.problems)) {
    const message = {
      en: 'The files have errors; nothing was sent.',
      fr: 'Les fichiers ont des erreurs ; rien n’a été envoyé.',
    };
    throw new CliRefusal(message, shown(picked));
  }
  if (picked.found === 0) return [];
  const { changes } = await importFile(api, { file }, (upload) =>
    api.POST(`${TASK}/corpus/cited/from-upload`, {
      params: { path: { campaign, task } },
      body: { upload, confirm: yes ?? false },
    }),
  );
  return changes;
}

/** Going through a large corpus may have taken an hour, so what was found outlives a refusal. */
function withKeptFile({ message, problems }: CliRefusal, file: string, found: number): CliRefusal {
  const kept = say({
    en: `The documents that were found (${found}) are kept in ${file}. To send them without reading the corpus again, give that file to this command.`,
    fr: `Les documents trouvés (${found}) sont gardés dans ${file}. Pour les envoyer sans relire le corpus, donnez ce fichier à cette commande.`,
  });
  return new CliRefusal(`${message}\n${kept}`, problems, { kept: file });
}

async function pickAndSend(
  api: Api,
  paths: readonly string[],
  wanted: readonly string[],
  options: UploadOptions,
): Promise<Picked & { changes: string[] }> {
  if (wanted.length === 0) return { read: 0, found: 0, problems: [], changes: [] };
  const folder = await mkdtemp(join(tmpdir(), 'palmares-'));
  const file = join(folder, 'cited-documents.jsonl');
  let picked: Picked | undefined;
  let isKept = false;
  try {
    picked = await pickDocuments(paths, wanted, file, options.encoding);
    return { ...picked, changes: await send(api, file, picked, options) };
  } catch (failure) {
    if (!(failure instanceof CliRefusal) || !picked?.found) throw failure;
    isKept = true;
    throw withKeptFile(failure, file, picked.found);
  } finally {
    if (!isKept) await rm(folder, { recursive: true, force: true });
  }
}

function aboutNotFound(ids: readonly string[]): string {
  if (ids.length === 0) return say({ en: 'No more documents are needed.', fr: 'Plus aucun document n’est attendu.' });
  const named = `${ids.length} (${firstFew(ids)})`;
  return say({
    en: `Not found: ${named}. "palmares corpus needed" lists them. If they exist nowhere, declare them with "palmares corpus missing".`,
    fr: `Non trouvés : ${named}. « palmares corpus needed » les liste. S’ils n’existent nulle part, déclarez-les avec « palmares corpus missing ».`,
  });
}

function aboutLatecomers(count: number): string {
  return say({
    en: `Needed since this command began, and not looked for: ${count}. Run it again.`,
    fr: `Attendus depuis le lancement de cette commande, et non cherchés : ${count}. Relancez-la.`,
  });
}

/** Sends, of an external corpus, only the documents that the pool cites. */
export async function uploadCited(api: Api, paths: readonly string[], options: UploadOptions): Promise<void> {
  const wanted = await idsOf(api, options, options.replace ? 'cited' : 'absent');
  const outcome = await pickAndSend(api, paths, wanted, options);
  const { read, found, changes } = outcome;
  // A run that came meanwhile cites documents that must not be taken for made-up ones.
  const sought = new Set(wanted);
  const needed = await idsOf(api, options, 'needed');
  const notFound = needed.filter((id) => sought.has(id));
  const notSought = needed.length - notFound.length;
  if (options.json) return printJson({ read, found, changes, notFound, notSought, problems: shown(outcome) });
  printProblems(shown(outcome));
  const counts = say({
    en: `Documents read: ${read}. Picked: ${found}`,
    fr: `Documents lus : ${read}. Extraits : ${found}`,
  });
  printLines(...(wanted.length > 0 ? [counts] : []), ...changes);
  if (notFound.length > 0 || notSought === 0) printLines(aboutNotFound(notFound));
  if (notSought > 0) printLines(aboutLatecomers(notSought));
}
