import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

type Collector = (options: { type: 'minor' }) => void;

const MOST_GROWTH_BYTES = 12 * 2 ** 20;

let collect: Collector | undefined;
/** The least that this thread's buffers have taken since it last collected them. */
let lowest = Infinity;

function exposeCollector(): Collector {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc') as Collector;
}

/**
 * Call it between the chunks of a large file. V8 collects when its own heap fills, and buffers lie outside that heap:
 * a stream can leave 100 MB of them, which the process then never gives back.
 */
export function freeUsedBuffers(): void {
  const taken = getHeapStatistics().external_memory;
  lowest = Math.min(lowest, taken);
  if (taken - lowest < MOST_GROWTH_BYTES) return;
  collect ??= exposeCollector();
  collect({ type: 'minor' });
  lowest = taken;
}
