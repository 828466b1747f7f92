import type { ScoreUnit } from '../evaluation/model.js';
import { TIE_TOLERANCE } from '../evaluation/ranking.js';
import { figureOf, isLenient } from '../evaluation/scores.js';
import { rankRuns, scoreOf } from '../outputs/workbook/series.js';
import type { Ranking, RunIdentity, RunResults } from './task-results.js';

type Place = Pick<RunResults, 'standing'> & { rank: number | null };

export interface RunChange extends RunIdentity {
  /** Null for a run that is new; `after` is null for one that is gone. */
  before: Place | null;
  after: Place | null;
  scores: { unit: ScoreUnit; measure: string; before: number | null; after: number | null }[];
}

export interface Changes {
  /** The number of the publication that is compared with. */
  since: number;
  verdicts: number;
  runs: RunChange[];
}

function placesIn(ranking: Ranking): Map<string, Place> {
  return new Map(rankRuns(ranking).map(({ row, rank }) => [row.id, { standing: row.standing, rank }]));
}

/** The main measures, over all the questions. */
function movedScores(old: RunResults, run: RunResults, { measures }: Ranking): RunChange['scores'] {
  const main = measures.flatMap(({ name, role }) => (role === 'main' && !isLenient(name) ? name : []));
  return run.scores.flatMap((score) => {
    const { unit, measure, subset } = score;
    if (subset !== 'all' || !main.includes(measure)) return [];
    const before = figureOf(scoreOf(old, score)) ?? null;
    const after = figureOf(score) ?? null;
    const moved = before === null || after === null ? before !== after : Math.abs(before - after) > TIE_TOLERANCE;
    return moved ? [{ unit, measure, before, after }] : [];
  });
}

export function runChangesBetween(old: Ranking, fresh: Ranking): RunChange[] {
  const oldPlaces = placesIn(old);
  const places = placesIn(fresh);
  const gone = old.runs.filter(({ id }) => !places.has(id));
  return [...fresh.runs, ...gone].flatMap((run): RunChange[] => {
    const { id, name, teamId, team, baseline, pseudonym } = run;
    const before = oldPlaces.get(id) ?? null;
    const after = places.get(id) ?? null;
    const former = old.runs.find((one) => one.id === id);
    const scores = former ? movedScores(former, run, fresh) : [];
    const isSame = before?.standing === after?.standing && before?.rank === after?.rank && scores.length === 0;
    return isSame ? [] : [{ id, name, teamId, team, baseline, pseudonym, before, after, scores }];
  });
}
