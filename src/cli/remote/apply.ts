import { filesOf } from '../../formats/campaign-file.js';
import { diskFolder } from '../../formats/disk.js';
import { DATASHEET_FILE } from '../../formats/package/datasheet.js';
import { RESULTS_FILE } from '../../formats/package/results-file.js';
import { showProblem } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { readCampaign } from '../../kinds/task-files.js';
import { cliLanguage, CliRefusal, printJson, printProblems, say } from '../output.js';
import { connect } from './client.js';
import { importFile } from './import-file.js';
import { findCampaign } from './lookup.js';

/** Only the files that campaign.yaml names leave the machine. */
async function namedFiles(directory: string): Promise<Map<string, Source>> {
  const folder = diskFolder(directory);
  const { campaign, problems } = await readCampaign(folder);
  if (!campaign) {
    throw new CliRefusal(
      say({
        en: `${directory} is not a valid campaign folder.`,
        fr: `${directory} n’est pas un dossier de campagne valide.`,
      }),
      problems.map((problem) => showProblem(problem, cliLanguage())),
    );
  }
  const sources = new Map<string, Source>();
  const results = await folder.file(RESULTS_FILE);
  // A package's results say which runs it lacks.
  if (results && !results.files && (await folder.file(DATASHEET_FILE))) sources.set(RESULTS_FILE, results);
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

export async function applyCampaign(directory: string, options: { json?: boolean; yes?: boolean }): Promise<void> {
  const api = connect();
  const { subject, changes, problems } = await importFile(
    api,
    { name: 'campaign.zip', entries: await namedFiles(directory) },
    (upload) => api.POST('/api/imports/from-upload', { body: { upload, confirm: options.yes ?? false } }),
  );
  const tasks = subject ? (await findCampaign(api, subject)).tasks : [];
  const drafts = tasks.filter(({ timeline }) => timeline.phase === 'draft').map(({ id }) => id);
  if (options.json) return printJson({ campaign: subject, changes, problems, drafts });
  printProblems(problems);
  const outcome =
    changes.length > 0
      ? say({ en: `Campaign ${subject} is up to date.`, fr: `La campagne ${subject} est à jour.` })
      : say({ en: `Campaign ${subject}: nothing changed.`, fr: `Campagne ${subject} : rien n’a changé.` });
  process.stdout.write(`${[...changes, outcome, ...drafts.map(draftNotice)].join('\n')}\n`);
}
