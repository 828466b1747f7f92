const MOST_ROUNDS = 10_000;

/** `wins[i * size + j]` counts the votes for i over j. */
export interface Wins {
  size: number;
  wins: Float64Array;
}

function reachesAll(size: number, isLinked: (from: number, to: number) => boolean): boolean {
  const reached = new Set([0]);
  for (const from of reached) for (let to = 0; to < size; to++) if (isLinked(from, to)) reached.add(to);
  return reached.size === size;
}

/**
 * Each system's log strength, with a mean of 0. Null if the pairs do not connect all the systems. If some never win
 * against the rest, no finite strength fits, and half a vote is added each way to every compared pair.
 */
export function bradleyTerry(
  { size, wins: given }: Wins,
  tolerance = 1e-10,
): { strengths: number[]; smoothed: boolean } | null {
  const won = (i: number, j: number): number => given[i * size + j] as number;
  if (size < 2 || !reachesAll(size, (i, j) => won(i, j) + won(j, i) > 0)) return null;
  const smoothed = !reachesAll(size, (i, j) => won(i, j) > 0) || !reachesAll(size, (i, j) => won(j, i) > 0);
  const totals = new Float64Array(size);
  const games = given.map((count, at) => {
    const played = count + won(at % size, Math.floor(at / size));
    const extra = smoothed && played > 0 ? 0.5 : 0;
    totals[Math.floor(at / size)] = (totals[Math.floor(at / size)] as number) + count + extra;
    return played + 2 * extra;
  });
  const strengths = new Float64Array(size).fill(1);
  const logs = new Float64Array(size);
  for (let round = 0, moved = Infinity; round < MOST_ROUNDS && moved >= tolerance; round++) {
    let mean = 0;
    for (let i = 0; i < size; i++) {
      let expected = 0;
      for (let j = 0; j < size; j++)
        expected += (games[i * size + j] as number) / ((strengths[i] as number) + (strengths[j] as number));
      mean += (logs[i] = Math.log((totals[i] as number) / expected)) / size;
    }
    moved = 0;
    for (let i = 0; i < size; i++) {
      const strength = Math.exp((logs[i] as number) - mean);
      moved = Math.max(moved, Math.abs(strength / (strengths[i] as number) - 1));
      strengths[i] = strength;
    }
  }
  return { strengths: Array.from(strengths, Math.log), smoothed };
}
