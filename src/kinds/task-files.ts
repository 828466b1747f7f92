import type { Ballot, Vote } from './ballots/ballot.js';
import type { Judgment, Question } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import { readCampaignFile } from '../formats/campaign-file.js';
import { readJudgments } from '../formats/judgments.js';
import { type NativeRecord, writeTable } from '../formats/native.js';
import { hasErrors, type Problem } from '../formats/problem.js';
import type { Folder, Source } from '../formats/source.js';
import { kindOf } from './index.js';
import type { BallotContext, Read, TaskKind } from './kind.js';
import { KIND_PROBLEMS } from './messages.js';
import { checkSettings } from './settings.js';

/** Reads campaign.yaml, with each task's rules as its kind wants them. */
export function readCampaign(folder: Folder): ReturnType<typeof readCampaignFile> {
  return readCampaignFile(folder, (written, report) => {
    const kind = kindOf(written.kind ?? 'qa');
    const rules = kind.defaultRules(written.corpus !== undefined);
    const { settings, faults } = checkSettings(kind, written.settings ?? {});
    for (const { key, finding } of faults) report(finding, ['settings', key]);
    if (written.images !== undefined && !kind.imageColumn) report(KIND_PROBLEMS['file-not-used'](kind.id), ['images']);
    if (kind.isLabelled) return rules;
    if (written.units?.includes('passage')) report(KIND_PROBLEMS['no-passages'](kind.id), ['units']);
    return { ...rules, settings };
  });
}

const notUsed = (kind: TaskKind, { name }: Source): Problem => ({
  ...KIND_PROBLEMS['file-not-used'](kind.id),
  file: name,
  line: null,
  column: null,
});

export async function readTaskQuestions(
  kind: TaskKind,
  source: Source,
  setup: Pick<TaskSetup, 'language' | 'rules'>,
  concepts: Source | null,
): Read<{ questions: Question[] }> {
  const read = await kind.readQuestions(source, setup);
  if (!concepts || hasErrors(read.problems)) return read;
  const tied = (await kind.withConcepts?.(read.questions, concepts)) ?? {
    ...read,
    problems: [notUsed(kind, concepts)],
  };
  return { questions: tied.questions, problems: [...read.problems, ...tied.problems] };
}

/** A task's file of judgments: labels or votes, whichever its kind has. */
export async function readJudged(
  kind: TaskKind,
  source: Source,
  context: BallotContext,
): Read<{ judgments: Judgment[]; ballots: Ballot[] }> {
  if (kind.isLabelled) return { ballots: [], ...(await readJudgments(source, context, context)) };
  if (kind.ballots) return { judgments: [], ...(await kind.ballots.read(source, context)) };
  return { judgments: [], ballots: [], problems: [notUsed(kind, source)] };
}

/** For each run, what a table of votes may call it: its name, unless another run has it too, and "name (team)". */
export function namesInVotes(runs: readonly { name: string; team: string }[]): string[][] {
  return runs.map(({ name, team }) => [
    ...(runs.filter((other) => other.name === name).length > 1 ? [] : [name]),
    `${name} (${team})`,
  ]);
}

/** As JSON Lines, under other names. A ballot on a run that has no name is left out. */
export function writeBallots(
  { ballots: rules }: TaskKind,
  setup: TaskSetup,
  ballots: readonly Ballot[],
  names: Record<'runs' | 'judges', ReadonlyMap<string, string>>,
): string {
  const records = ballots
    .filter(({ runs }) => runs.every((run) => names.runs.has(run)))
    .flatMap(({ question, runs, votes, decision }) => {
      const named = { question, runs: runs.map((run) => names.runs.get(run) ?? '') };
      const rowsOf = (vote: Vote): NativeRecord[] => {
        const rows = rules?.write({ ...named, votes: [vote] }, setup) ?? [];
        return vote.referred ? rows.map((row) => ({ ...row, referred: true })) : rows;
      };
      const byJudges = votes.flatMap((vote) => rowsOf({ ...vote, judge: names.judges.get(vote.judge) ?? '' }));
      const decided = decision ? rowsOf({ judge: '', answers: decision }) : [];
      return [...byJudges, ...decided.map((row) => ({ ...row, judge: null, role: 'verdict' }))];
    });
  const lines = writeTable(records, [], 'jsonl').split(/(?<=\n)/);
  // The same votes always give the same file.
  return lines.sort().join('');
}
