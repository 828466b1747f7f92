import type { Unit } from '../evaluation/model.js';
import { TIE_TOLERANCE } from '../evaluation/ranking.js';
import { isLenient } from '../evaluation/scores.js';
import { rankRuns, scoreOf } from '../outputs/workbook/series.js';
import type { Ranking, RunIdentity, RunResults, VerdictDigest } from './task-results.js';

type Place = Pick<RunResults, 'standing'> & { rank: number | null };

export interface RunChange extends RunIdentity {
  /** Null for a run that is new; `after` is null for one that is gone. */
  before: Place | null;
  after: Place | null;
  scores: { unit: Unit; measure: string; before: number | null; after: number | null }[];
}

export interface Changes {
  /** The number of the publication that is compared with. */
  since: number;
  verdicts: number;
  runs: RunChange[];
}

export interface Figures {
  ranking: Ranking;
  verdicts: VerdictDigest;
}

function placesIn(ranking: Ranking): Map<string, Place> {
  return new Map(rankRuns(ranking).map(({ row, rank }) => [row.id, { standing: row.standing, rank }]));
}

/** The main measures, over all the questions. */
function movedScores(old: RunResults, run: RunResults, { measures }: Ranking): RunChange['scores'] {
  const main = measures.flatMap(({ name, role }) => (role === 'main' && !isLenient(name) ? name : []));
  return run.scores.flatMap(({ unit, measure, subset, value: after }) => {
    if (subset !== 'all' || !main.includes(measure)) return [];
    const before = scoreOf(old, { unit, measure })?.value ?? null;
    const moved = before === null || after === null ? before !== after : Math.abs(before - after) > TIE_TOLERANCE;
    return moved ? [{ unit, measure, before, after }] : [];
  });
}

export function changesBetween(old: Figures & { number: number }, fresh: Figures): Changes {
  const oldPlaces = placesIn(old.ranking);
  const places = placesIn(fresh.ranking);
  const gone = old.ranking.runs.filter(({ id }) => !places.has(id));
  const runs = [...fresh.ranking.runs, ...gone].flatMap((run): RunChange[] => {
    const { id, name, teamId, team, baseline, pseudonym } = run;
    const before = oldPlaces.get(id) ?? null;
    const after = places.get(id) ?? null;
    const former = old.ranking.runs.find((one) => one.id === id);
    const scores = former ? movedScores(former, run, fresh.ranking) : [];
    const isSame = before?.standing === after?.standing && before?.rank === after?.rank && scores.length === 0;
    return isSame ? [] : [{ id, name, teamId, team, baseline, pseudonym, before, after, scores }];
  });
  const verdicts = Object.entries(fresh.verdicts).filter(([key, now]) => (old.verdicts[key] ?? now) !== now).length;
  return { since: old.number, verdicts, runs };
}
