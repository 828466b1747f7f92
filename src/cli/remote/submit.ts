import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { printable } from '../../formats/messages/catalog.js';
import { cannotRead } from '../offline/file-failure.js';
import { CliRefusal, printJson, printProblems, say } from '../output.js';
import { hintsFor, type ReadingOptions } from '../offline/reading-options.js';
import { type Api, connect, formOf, pollUntil, unwrap } from './client.js';
import { findTask } from './lookup.js';

export interface SubmitOptions extends ReadingOptions {
  campaign: string;
  task: string;
  name?: string;
  team?: string;
  newTeam?: boolean;
  check?: boolean;
  description?: string;
  method?: 'automatic' | 'manual';
  resources?: string;
  share?: boolean;
  json?: boolean;
}

export async function submitRun(file: string, options: SubmitOptions): Promise<void> {
  const { campaign, task, name, team, description, method, resources, json } = options;
  const api = connect();
  const bytes = await readFile(file).catch((failure: unknown) => {
    throw cannotRead(file, failure);
  });
  await findTask(api, campaign, task);
  if (options.check) return checkRun(api, file, new Blob([bytes]), options);
  const { id } = await unwrap(
    api.POST('/api/campaigns/{campaign}/tasks/{task}/runs', {
      params: { path: { campaign, task } },
      body: {
        file: new Blob([bytes]),
        ...hintsFor(options, 'runs', true),
        name,
        team,
        newTeam: options.newTeam ? 'true' : undefined,
        description,
        method,
        resources,
        shareable: options.share ? 'true' : 'false',
      },
      bodySerializer: formOf(basename(file)),
    }),
  );
  const params = { path: { campaign, task, run: id } };
  const { problems, ...run } = await pollUntil(
    () => unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/runs/{run}', { params })),
    ({ status }) => status !== 'checking',
  );
  if (json) printJson({ run, problems });
  else printReading(file, run.reading);
  if (run.status === 'refused' || run.status === 'failed') {
    throw new CliRefusal(
      say({
        en: `Run ${run.name} was refused. It uses none of your quota.`,
        fr: `Le run ${run.name} a été refusé. Il n’entame pas votre quota.`,
      }),
      problems,
    );
  }
  if (json) return;
  printProblems(problems);
  const receipt = say({
    en: `Run ${run.name} of team ${run.team} was accepted.\nResponses: ${run.responses}\nReceived: ${run.receivedAt}`,
    fr: `Le run ${run.name} de l’équipe ${run.team} est accepté.\nRéponses : ${run.responses}\nReçu : ${run.receivedAt}`,
  });
  process.stdout.write(`${receipt}\nSHA-256: ${run.file.sha256}\n${run.outcome}\n`);
}

async function checkRun(api: Api, file: string, bytes: Blob, options: SubmitOptions): Promise<void> {
  const { campaign, task, json } = options;
  const check = await unwrap(
    api.POST('/api/campaigns/{campaign}/tasks/{task}/run-check', {
      params: { path: { campaign, task } },
      body: { file: bytes, ...hintsFor(options, 'runs', true) },
      bodySerializer: formOf(basename(file)),
    }),
  );
  if (json) printJson(check);
  else printReading(file, check.reading);
  if (!check.valid) {
    throw new CliRefusal(
      say({
        en: 'This run would be refused. Nothing was submitted.',
        fr: 'Ce run serait refusé. Rien n’a été déposé.',
      }),
      check.problems,
    );
  }
  if (json) return;
  printProblems(check.problems);
  const verdict = say({
    en: `This run passes the check. Nothing was submitted.\nResponses: ${check.responses}`,
    fr: `Ce run passe la vérification. Rien n’a été déposé.\nRéponses : ${check.responses}`,
  });
  process.stdout.write(`${verdict}\n`);
}

function printReading(file: string, reading: { summary: string } | null): void {
  if (reading) process.stderr.write(`${printable(`${file}: ${reading.summary}`)}\n`);
}
