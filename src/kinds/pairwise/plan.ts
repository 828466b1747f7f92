import type { BallotItem } from '../ballots/ballot.js';
import type { RunInput } from '../../evaluation/scores.js';
import type { PlanInput } from '../item-type.js';
import { seededOrder } from '../../evaluation/seeded-order.js';
import { settingsOf } from '../settings.js';
import { SETTINGS } from './wording.js';

function pairsOf({ setup, runs }: PlanInput): [RunInput, RunInput][] {
  const { baseline = '', pairing } = settingsOf(SETTINGS, setup.rules);
  const team = baseline.toLowerCase();
  const isBaseline = (run: RunInput): boolean => Boolean(run.baseline) || run.team?.toLowerCase() === team;
  const againstBaseline = pairing === 'baseline';
  return runs
    .flatMap((a, at) => runs.slice(at + 1).map((b): [RunInput, RunInput] => [a, b]))
    .filter(([a, b]) => !(a.later && b.later) && (!againstBaseline || isBaseline(a) !== isBaseline(b)));
}

/** One pair's ballots so far, and the prompts that it can still get. */
interface Queue {
  runs: [string, string];
  ballots: BallotItem[];
  waiting: string[];
  later: boolean;
}

/** Whichever run has come first less often goes first. Between equals, a seeded draw decides. */
function extend({ runs, ballots, waiting }: Queue): void {
  const question = waiting.pop() ?? '';
  const balance = ballots.reduce((total, ballot) => total + (ballot.runs[0] === runs[0] ? 1 : -1), 0);
  const order =
    balance === 0 ? seededOrder(runs, `order ${question}`, String) : balance < 0 ? [...runs] : runs.toReversed();
  ballots.push({ question, runs: order });
}

/**
 * Pairs the runs on the prompts that both answered. The budget goes to the pair that has the fewest ballots, and so is
 * shared evenly. Later runs come on top of it, with as many ballots a pair as the others have.
 */
export function plan(input: PlanInput, begun: readonly BallotItem[]): BallotItem[] {
  const prompts = new Set(input.questions.filter(({ withdrawn }) => withdrawn === null).map(({ id }) => id));
  const ids = new Set(input.runs.map(({ id }) => id));
  const voted = begun.filter((one) => prompts.has(one.question) && one.runs.every((run) => ids.has(run)));
  const answered = new Map(
    input.runs.map((run) => [
      run,
      new Set(run.responses.filter(({ answer }) => answer !== null).map(({ question }) => question)),
    ]),
  );
  const drawn = seededOrder([...prompts], 'prompts', String);
  const pairs = pairsOf(input);
  const queues = pairs.map(([a, b], at): Queue => {
    const ballots = voted.filter(({ runs }) => runs.includes(a.id) && runs.includes(b.id));
    const done = new Set(ballots.map(({ question }) => question));
    // Each pair starts at another place, so that a small budget still reaches every prompt.
    const start = Math.floor((at * drawn.length) / pairs.length);
    const waiting = [...drawn.slice(start), ...drawn.slice(0, start)].filter(
      (id) => !done.has(id) && answered.get(a)?.has(id) && answered.get(b)?.has(id),
    );
    return { runs: [a.id, b.id], ballots, waiting: waiting.reverse(), later: Boolean(a.later || b.later) };
  });

  const budget = settingsOf(SETTINGS, input.setup.rules).budget ?? Infinity;
  const official = queues.filter(({ later }) => !later);
  const laterIds = new Set(input.runs.filter(({ later }) => later).map(({ id }) => id));
  let left = budget - voted.filter(({ runs }) => !runs.some((run) => laterIds.has(run))).length;
  for (let level = 0; left > 0 && official.some(({ waiting }) => waiting.length > 0); level++) {
    for (const queue of official
      .filter(({ ballots, waiting }) => ballots.length <= level && waiting.length > 0)
      .slice(0, left)) {
      extend(queue);
      left -= 1;
    }
  }
  const share = budget === Infinity ? budget : Math.max(1, ...official.map(({ ballots }) => ballots.length));
  for (const queue of queues.filter(({ later }) => later))
    while (queue.ballots.length < share && queue.waiting.length > 0) extend(queue);
  return [...new Set([...voted, ...queues.flatMap(({ ballots }) => ballots)])];
}
