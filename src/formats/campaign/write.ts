import { stringify } from 'yaml';
import type { ExternalRules, Leaderboard } from '../../evaluation/rules.js';
import type { CampaignFile } from '../campaign-file.js';
import { writeInstant } from '../dates.js';
import { TASK_TABLES } from '../task-tables.js';
import { withoutShared } from './series.js';
import type { TaskFile } from './task.js';
import type { ListedFile } from './team-files.js';

/** The inverse of `readCampaignFile`. */
export function writeCampaignFile(file: CampaignFile): string {
  const { id, version, title, description, language, timezone, registration, home = {}, encoding, tasks } = file;
  const campaign = { format: 1, id, version, title, description: description || undefined, language, timezone };
  const written = {
    ...campaign,
    registration: registration ?? undefined,
    home: Object.keys(home).length > 0 ? home : undefined,
    encoding,
    tasks: tasks.map((task) => withoutShared(writtenTask(task, timezone), task, tasks)),
  };
  return stringify(written, { aliasDuplicateObjects: false });
}

function writtenLeaderboard({ audience, show, opens, perDay, total, grader }: Leaderboard): object {
  return { audience, show, opens, per_day: perDay, total, grader };
}

function writtenExternal({ measures, scorer, showOutput }: ExternalRules, values: TaskFile['values']): object {
  return {
    measures: measures.map(({ name, title, lowerIsBetter }) => ({ name, title, lower_is_better: lowerIsBetter })),
    scorer,
    show_output: showOutput,
    values: values ?? undefined,
  };
}

function writtenFile({ file, name, description, release, licence }: ListedFile, timezone: string): object {
  return {
    file,
    name,
    description: description || undefined,
    release: release ? writeInstant(release, timezone) : undefined,
    licence: licence ?? undefined,
  };
}

function writtenTask({ rules, schedule, ...task }: TaskFile, timezone: string): object {
  const dates = Object.entries(schedule).flatMap(([name, date]) =>
    date ? [[name, writeInstant(date, timezone)]] : [],
  );
  const { judges, specialists, specialistsFor: duty, resolve, matching, key, second, secondLook } = rules.judging;
  return {
    id: task.id,
    title: task.title,
    description: task.description || undefined,
    series: rules.series,
    kind: task.kind,
    settings: rules.settings && Object.keys(rules.settings).length > 0 ? rules.settings : undefined,
    rehearsal: task.rehearsal || undefined,
    guidelines: task.guidelines ?? undefined,
    corpus: task.corpus ?? undefined,
    external_corpus: task.externalCorpus,
    cited_documents: task.citedDocuments ?? undefined,
    licence: task.licence ?? undefined,
    units: rules.units,
    questions: task.questions ?? [],
    ...Object.fromEntries(TASK_TABLES.map((name) => [name, task[name] ?? undefined])),
    images: task.images ?? undefined,
    provided_documents: task.providedDocuments ?? undefined,
    files: task.files?.map((file) => writtenFile(file, timezone)),
    target_mix: task.targetMix ?? undefined,
    schedule: dates.length > 0 ? (Object.fromEntries(dates) as object) : undefined,
    runs_per_team: rules.runsPerTeam,
    max_answers: rules.maxAnswers,
    max_passage: rules.maxPassage,
    passage_check: rules.passageCheck,
    credit: rules.credit,
    judging: { judges, specialists, specialists_for: duty, resolve, matching, key, second, second_look: secondLook },
    sample: rules.sample && { model: rules.sample.model ?? undefined, seed: task.sampleSeed },
    measure: rules.measure,
    released: rules.released,
    leaderboard: rules.leaderboard && writtenLeaderboard(rules.leaderboard),
    external: rules.external && writtenExternal(rules.external, task.values),
    runs: task.runs.length > 0 ? task.runs : undefined,
    judgments: task.judgments ?? undefined,
  };
}
