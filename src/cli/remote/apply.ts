import type { Encoding } from '../../evaluation/encodings.js';
import { filesOf } from '../../formats/campaign-file.js';
import { diskFolder } from '../../formats/disk.js';
import { printable } from '../../formats/messages/catalog.js';
import { verdictFiles } from '../../outputs/package/marks.js';
import { readPackageResults, RESULTS_FILE } from '../../outputs/package/results-file.js';
import { showProblem } from '../../formats/problem.js';
import { type Source, withEncoding } from '../../formats/source.js';
import { readCampaign } from '../../kinds/task-files.js';
import { cliLanguage, CliRefusal, printJson, printLines, printProblems, say } from '../output.js';
import { connect, type Schemas } from './client.js';
import { importFile } from './import-file.js';
import { findCampaign } from './lookup.js';

/** Only the files that campaign.yaml names, and a package's own, leave the machine. */
async function namedFiles(directory: string, encoding: Encoding | undefined): Promise<Map<string, Source>> {
  const folder = withEncoding(diskFolder(directory), encoding);
  const { campaign, problems } = await readCampaign(folder);
  if (!campaign) {
    throw new CliRefusal(
      {
        en: `${directory} is not a valid campaign folder.`,
        fr: `${directory} n’est pas un dossier de campagne valide.`,
      },
      problems.map((problem) => showProblem(problem, cliLanguage())),
    );
  }
  // These tell the server that it is a package, and which one.
  const sources = await verdictFiles(folder, campaign);
  const { results } = await readPackageResults(folder);
  if (results) sources.set(RESULTS_FILE, (await folder.file(RESULTS_FILE)) as Source);
  for (const path of filesOf(campaign)) {
    const named = (await folder.file(path)) as Source;
    for await (const source of named.files?.() ?? [named]) sources.set(source.name, source);
  }
  return sources;
}

function draftNotice(task: string): string {
  return say({
    en: `Task ${task} is a draft: judges and teams cannot see it. Give it a schedule in campaign.yaml, or use its page: "Open the task" takes runs, and "Close the task" lets judges start.`,
    fr: `La tâche ${task} est un brouillon : ni les juges ni les équipes ne la voient. Donnez-lui un calendrier (schedule) dans campaign.yaml, ou passez par sa page : « Ouvrir la tâche » pour recevoir des runs, « Fermer la tâche » pour que les juges commencent.`,
  });
}

export interface ApplyOptions {
  json?: boolean;
  yes?: boolean;
  encoding?: Encoding;
  /** Each a side, or `ID=SIDE`. */
  keep?: string[];
}

type Side = 'server' | 'folder';

function choicesOf(keep: readonly string[]): Pick<Schemas['FolderImport'], 'keep' | 'choices'> {
  const choices = keep.filter((one) => one.includes('=')).map((one) => one.split('=') as [string, Side]);
  return {
    keep: keep.findLast((one) => !one.includes('=')) as Side | undefined,
    choices: choices.length > 0 ? choices.map(([id, side]) => ({ id, keep: side })) : undefined,
  };
}

const CONFLICT_REMEDY = {
  en: 'To go on, run it again with --yes. Alone, --yes gives any conflict to the folder. To choose, add --keep server or --keep folder, or --keep ID=server and --keep ID=folder for one conflict.',
  fr: 'Pour continuer, relancez avec --yes. Seul, --yes donne tout conflit au dossier. Pour choisir, ajoutez --keep server ou --keep folder, ou bien --keep ID=server et --keep ID=folder pour un seul conflit.',
};

function outcomeOf({ id, subject, server, folder, kept }: Schemas['FolderDifference']): string {
  const fromServer = {
    en: `Kept from the server (${id}), ${subject}: ${server}`,
    fr: `Gardé du serveur (${id}), ${subject} : ${server}`,
  };
  const fromFolder = {
    en: `Taken from the folder, ${subject}: ${server} → ${folder}`,
    fr: `Pris du dossier, ${subject} : ${server} → ${folder}`,
  };
  return printable(say(kept === 'server' ? fromServer : fromFolder));
}

export async function applyCampaign(directory: string, options: ApplyOptions): Promise<void> {
  const api = connect();
  const request = { confirm: options.yes ?? false, encoding: options.encoding, ...choicesOf(options.keep ?? []) };
  const { subject, changes, differences, problems } = await importFile(
    api,
    { name: 'campaign.zip', entries: await namedFiles(directory, options.encoding) },
    (upload) => api.POST('/api/imports/from-upload', { body: { upload, ...request } }),
    say(CONFLICT_REMEDY),
  );
  const tasks = subject ? (await findCampaign(api, subject)).tasks : [];
  const drafts = tasks.filter(({ timeline }) => timeline.phase === 'draft').map(({ id }) => id);
  if (options.json) return printJson({ campaign: subject, changes, differences, problems, drafts });
  printProblems(problems);
  const outcome =
    changes.length > 0
      ? say({ en: `Campaign ${subject} is up to date.`, fr: `La campagne ${subject} est à jour.` })
      : say({ en: `Campaign ${subject}: nothing changed.`, fr: `Campagne ${subject} : rien n’a changé.` });
  printLines([...changes, ...differences.map(outcomeOf), outcome, ...drafts.map(draftNotice)].join('\n'));
}
