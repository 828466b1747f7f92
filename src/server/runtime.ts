import module from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';

/** Node has them from version 22. */
const compileCache = module as { enableCompileCache?(): unknown; flushCompileCache?(): void };

/** Saves a quarter of each start. Where the folder cannot be written, Node does without. */
export function useCompileCache(): void {
  // Through the variable, which threads inherit. Node's own choice is a temporary folder that others may have made.
  process.env.NODE_COMPILE_CACHE ??= join(homedir(), '.cache', 'palmares', 'compiled');
  compileCache.enableCompileCache?.();
}

/** Otherwise it is written only by a process that ends well. */
export function saveCompileCache(): void {
  compileCache.flushCompileCache?.();
}

/** Left alone, a heap grows to four times what is in use. */
export function keepHeapsTight(): void {
  setFlagsFromString('--heap-growing-percent=30');
}

/**
 * Node 24 lets each thread take 128 MB for new objects. The request thread makes little that lasts, so it keeps the few
 * MB that it has now. Threads that start from now on get 32 MB, unless their own limit is lower.
 */
export function keepYoungGenerationsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--min-semi-space-size=16');
}

/** Otherwise the request thread waits for helper threads that share a core with the background thread's work. */
export function collectWithoutHelpers(): void {
  setFlagsFromString('--no-parallel-scavenge');
}
