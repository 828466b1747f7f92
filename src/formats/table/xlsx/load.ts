import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { peek } from '../../archive/bytes.js';
import { WORKBOOK_LIMITS } from '../../limits.js';
import { READING_PROBLEMS } from '../../messages/reading.js';
import { Unreadable } from '../../report.js';
import type { Source } from '../../source.js';
import type { LoadedWorkbook } from './model.js';
import type { ParseRequest, ParseResult } from './parse.worker.js';

const THREAD_MEMORY_MB = 1024;
const MAX_READING_MS = 180_000;
const IDLE_THREAD_MS = 2000;

/** A few cells far apart can fill any memory. In a thread, that ends the thread and not the server. */
const thread = new Piscina({
  filename: createRequire(import.meta.url).resolve('#workbook-thread'),
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: IDLE_THREAD_MS,
  execArgv: [],
  resourceLimits: { maxOldGenerationSizeMb: THREAD_MEMORY_MB },
});

/** Every workbook is read here, within the limits. Throws `Unreadable`. */
export async function loadWorkbook(
  source: Source,
  maxInflatedBytes = WORKBOOK_LIMITS.inflatedBytes,
): Promise<LoadedWorkbook> {
  const tooLarge = READING_PROBLEMS['workbook-too-large'](maxInflatedBytes / 2 ** 20, WORKBOOK_LIMITS.merges);
  const { head: bytes, isWhole } = await peek(source, maxInflatedBytes);
  const result = isWhole ? await parseInTurn({ bytes, maxInflatedBytes }) : 'too-large';
  if (result === 'too-large') throw new Unreadable(tooLarge);
  if (result === 'invalid') throw new Unreadable(READING_PROBLEMS['invalid-workbook']());
  if (typeof result === 'string') throw new Unreadable(READING_PROBLEMS['unsupported-workbook'](result));
  return result;
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** The pool's own queue would stall when its only thread runs out of memory, and would count waiting as reading. */
function parseInTurn(request: ParseRequest): Promise<ParseResult> {
  const turn = lastTurn.then(() => parse(request));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function parse(request: ParseRequest): Promise<ParseResult> {
  const signal = AbortSignal.timeout(MAX_READING_MS);
  try {
    return (await thread.run(request, { signal })) as ParseResult;
  } catch (failure) {
    if (signal.aborted || (failure as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') return 'too-large';
    throw failure;
  }
}
