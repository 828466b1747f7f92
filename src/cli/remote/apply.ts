import { createWriteStream, openAsBlob } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { filesOf, readCampaignFile } from '../../formats/campaign-file.js';
import { diskFolder } from '../../formats/disk.js';
import { ARCHIVE_PROBLEMS } from '../../formats/messages/archive.js';
import { type Problem, showProblem, type ShownProblem } from '../../formats/problem.js';
import { reportTo } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { writeZip } from '../../formats/zip.js';
import { cliLanguage, CliRefusal, printJson, printProblems, say } from '../output.js';
import { type Api, connect, formOf, pollUntil, type Schemas, unwrap } from './client.js';
import { findCampaign } from './lookup.js';

/** Only the files that campaign.yaml names leave the machine. Returns the warnings about those that cannot. */
async function zipCampaign(directory: string, archive: string): Promise<ShownProblem[]> {
  const folder = diskFolder(directory);
  const { campaign, problems } = await readCampaignFile(folder);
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
  const skipped: Problem[] = [];
  for (const path of filesOf(campaign)) {
    const named = (await folder.file(path)) as Source;
    for await (const source of named.files?.() ?? [named]) {
      if (source.special)
        reportTo(source.name, (problem) => skipped.push(problem))(ARCHIVE_PROBLEMS['skipped-entry']());
      else sources.set(source.name, source);
    }
  }
  await pipeline(writeZip([...sources].map(([path, source]) => ({ path, source }))), createWriteStream(archive));
  return skipped.map((problem) => showProblem(problem, cliLanguage()));
}

function follow(api: Api, job: string): Promise<Schemas['Job']> {
  return pollUntil(
    () => unwrap(api.GET('/api/jobs/{job}', { params: { path: { job } } })),
    ({ state, progress }) => {
      const over = state === 'done' || state === 'failed';
      const line = over || !progress ? '' : `${progress.step} (${progress.done}/${progress.total ?? '?'})`;
      if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
      return over;
    },
  );
}

function draftNotice(task: string): string {
  return say({
    en: `Task ${task} is a draft: judges and teams cannot see it. Give it a schedule in campaign.yaml, or use its page: "Open the task" takes runs, and "Close the task" lets judges start.`,
    fr: `La tâche ${task} est un brouillon : ni les juges ni les équipes ne la voient. Donnez-lui un calendrier (schedule) dans campaign.yaml, ou passez par sa page : « Ouvrir la tâche » pour recevoir des runs, « Fermer la tâche » pour que les juges commencent.`,
  });
}

export async function applyCampaign(directory: string, options: { json?: boolean; yes?: boolean }): Promise<void> {
  const api = connect();
  const scratch = await mkdtemp(join(tmpdir(), 'palmares-'));
  let job: string;
  let skipped: ShownProblem[];
  try {
    const archive = join(scratch, 'campaign.zip');
    skipped = await zipCampaign(directory, archive);
    const body = { file: await openAsBlob(archive), confirm: options.yes ? ('true' as const) : undefined };
    ({ job } = await unwrap(api.POST('/api/imports', { body, bodySerializer: formOf('campaign.zip') })));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  const { failure, subject, changes, consequences, problems: found } = await follow(api, job);
  const problems = [...skipped, ...found];
  if (failure?.code === 'needs-confirmation') {
    const remedy = say({ en: 'To go on, run it again with --yes.', fr: 'Pour continuer, relancez avec --yes.' });
    throw new CliRefusal([failure.message, ...consequences.map((one) => `- ${one}`), remedy].join('\n'));
  }
  if (failure) throw new CliRefusal(failure.message, problems);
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
