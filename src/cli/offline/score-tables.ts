import { groupBy } from '../../evaluation/collections.js';
import type { Language, Localized } from '../../evaluation/language.js';
import { isRange, rankBy } from '../../evaluation/ranking.js';
import { hasUnits, type KindLayout } from '../../evaluation/result-layout.js';
import { ESTIMATE, notesOnSample, type SampleSummary } from '../../evaluation/sampling/summary.js';
import { figureOf, isLenient, LENIENT_SUFFIX, type MeasureInfo, merit, type Score } from '../../evaluation/scores.js';
import { printable } from '../../formats/messages/catalog.js';
import { STANDING_NAMES } from '../../outputs/workbook/wording.js';
import { figure, textTable } from './text-table.js';

export interface ScoreRow extends Score {
  run: string;
  team?: string | null;
  task?: string;
  rehearsal?: boolean;
  standing?: keyof typeof STANDING_NAMES;
  standing_reason?: string | null;
  uploaded_by_organizer?: boolean;
}

export interface ScoredWith {
  measures: readonly MeasureInfo[];
  layout: KindLayout;
  sample?: SampleSummary;
}

export const RANGE_NOTE = {
  en: 'A range runs from counting every missing judgment against the run (a wrong response, the lowest grade, or a vote for its rival) to counting it for the run.',
  fr: 'Une fourchette va du cas où tout jugement manquant est défavorable au run (réponse fausse, note la plus basse ou vote pour son rival) à celui où il lui est favorable.',
};

const WORDS = {
  answer: { en: 'Short answers', fr: 'Réponses courtes' },
  passage: { en: 'Passages', fr: 'Passages' },
  document: { en: 'Documents', fr: 'Documents' },
  team: { en: 'Team', fr: 'Équipe' },
  rehearsal: { en: 'rehearsal: counts for nothing', fr: 'répétition : ne compte pas' },
  uploaded: { en: 'uploaded by an organizer', fr: 'déposé par un organisateur' },
  none: { en: 'No scores.', fr: 'Aucun score.' },
};

export function provisionalNote({ layout: { provisional } }: ScoredWith): Localized {
  return { en: `* Provisional. ${provisional.en}`, fr: `* Provisoire. ${provisional.fr}` };
}

function sampleNote(sample: SampleSummary, infos: readonly MeasureInfo[], language: Language): string {
  const titleOf = (measure: string): string => infos.find(({ name }) => name === measure)?.title[language] ?? measure;
  const notes = notesOnSample(sample, ({ measure }) => titleOf(measure), language);
  return [...new Set(notes)].map(printable).join('\n');
}

export function jsonSampleOf(sample: SampleSummary | undefined): object | undefined {
  if (!sample) return undefined;
  const { withoutModel, ...rest } = sample;
  return { ...rest, without_model: withoutModel };
}

/** The word is the same in English and in French. */
const questionCount = (count: number): string => `${count} ${count === 1 ? 'question' : 'questions'}`;

/** One ranking for each task and unit, on the main measures over all the questions. */
export function scoreTables(rows: readonly ScoreRow[], task: ScoredWith, language: Language): string {
  const infos = task.measures
    .filter(({ name, role }) => role === 'main' || (role === 'headline' && !isLenient(name)))
    .sort((a, b) => Number(isLenient(a.name)) - Number(isLenient(b.name)));
  const shown = rows.filter(({ subset, measure }) => subset === 'all' && infos.some(({ name }) => name === measure));
  if (shown.length === 0) return `${WORDS.none[language]}\n`;
  const parts = groupRows(shown, ({ task, unit }) => [task, unit]).map((group) =>
    rankingOf(group, infos, hasUnits(task.layout), language),
  );
  if (task.sample) parts.push(`${sampleNote(task.sample, infos, language)}\n`);
  const unestimated = shown.filter(({ sampled }) => !sampled);
  if (unestimated.some(isRange)) parts.push(`${RANGE_NOTE[language]}\n`);
  if (unestimated.some(({ provisional }) => provisional)) parts.push(`${provisionalNote(task)[language]}\n`);
  return parts.join('\n');
}

type Group = [ScoreRow, ...ScoreRow[]];

function groupRows(rows: readonly ScoreRow[], keyOf: (row: ScoreRow) => unknown[]): Group[] {
  return [...groupBy(rows, (row) => JSON.stringify(keyOf(row))).values()] as Group[];
}

function scoreOf(run: Group, measure: string | undefined): ScoreRow | undefined {
  return run.find((row) => row.measure === measure);
}

function rankingOf(rows: Group, infos: readonly MeasureInfo[], namesUnit: boolean, language: Language): string {
  const runs = groupRows(rows, ({ team, run }) => [team, run]);
  // A lenient column that only repeats the strict one is left out.
  const measures = infos
    .map(({ name }) => name)
    .filter((measure) => {
      const strict = measure.replace(LENIENT_SUFFIX, '');
      const differs = (run: Group): boolean => cellOf(scoreOf(run, measure)) !== cellOf(scoreOf(run, strict));
      return (
        rows.some((row) => row.measure === measure && (namesUnit || row.value !== null)) &&
        (measure === strict || runs.some(differs))
      );
    });
  const infoOf = (measure: string): MeasureInfo | undefined => infos.find(({ name }) => name === measure);
  const titleOf = (measure: string): string => infoOf(measure)?.title[language] ?? measure;
  const columnOf = (measure: string): string =>
    rows.some((row) => row.measure === measure && row.sampled)
      ? `${titleOf(measure)}, ${ESTIMATE[language]}`
      : titleOf(measure);
  const hasTeams = rows.some(({ team }) => team);
  const header = ['#', 'Run', ...(hasTeams ? [WORDS.team[language]] : []), ...measures.map(columnOf)];
  const lead = measures.find((measure) => rows.some((row) => row.measure === measure && row.value !== null)) ?? '';
  const rankedValue = (run: Group): number | null =>
    (run[0].standing ?? 'official') === 'official' ? merit(infoOf(lead), figureOf(scoreOf(run, lead))) : null;
  const body = rankBy(runs, rankedValue).map(({ row: run, rank }) => [
    rank === null ? '-' : String(rank),
    run[0].run,
    ...(hasTeams ? [run[0].team ?? ''] : []),
    ...measures.map((measure) => cellOf(scoreOf(run, measure))),
  ]);
  const sizes = rows.filter(({ measure }) => infoOf(measure)?.role === 'main' && !isLenient(measure));
  const counts = new Set(sizes.map((row) => `${titleOf(row.measure)}, ${questionCount(row.questions)}`));
  const [{ task, unit, rehearsal }] = rows;
  const size = namesUnit ? `${WORDS[unit][language]} (${[...counts].join(' · ')})` : sizeOf(sizes, titleOf);
  const heading = [task && printable(task), size, rehearsal && WORDS.rehearsal[language]].filter(Boolean).join(' · ');
  return `${heading}\n${textTable([header, ...body])}${runs.map(([run]) => marksOf(run, language)).join('')}`;
}

/** What a kind averages over may be problems or facts, and may differ from one run to another. */
function sizeOf(rows: readonly ScoreRow[], titleOf: (measure: string) => string): string {
  const measure = rows[0]?.measure ?? '';
  const counts = rows.filter((row) => row.measure === measure).map(({ questions }) => questions);
  // A task that is scored by the organizer's program may have no questions.
  if (counts.every((count) => count === 0)) return titleOf(measure);
  return `${titleOf(measure)}, n = ${[...new Set([Math.min(...counts), Math.max(...counts)])].join('–')}`;
}

/** A line below the table, for a run that is not an ordinary one. */
function marksOf(row: ScoreRow, language: Language): string {
  const marks = [
    row.standing && row.standing !== 'official' && STANDING_NAMES[row.standing][language],
    row.standing_reason,
    row.uploaded_by_organizer && WORDS.uploaded[language],
  ].filter(Boolean);
  return marks.length > 0 ? `${printable([`${row.run} (${row.team})`, ...marks].join(' · '))}\n` : '';
}

export function rangeText(score: Pick<Score, 'value' | 'upper'> & { provisional?: boolean }): string {
  return figure(score.value) + (isRange(score) ? `–${figure(score.upper)}` : '') + (score.provisional ? '*' : '');
}

export function estimateText({ estimate, low, high }: NonNullable<Score['sampled']>): string {
  return `${figure(estimate)} [${figure(low)}, ${figure(high)}]`;
}

function cellOf(score: Score | undefined): string {
  if (score?.sampled) return estimateText(score.sampled);
  return score ? rangeText(score) : figure(null);
}
