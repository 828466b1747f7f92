import { tabStore } from '../storage';
import { isUnreachable } from './error';

// What a tab needs to come back after a reload without the network. It ends with the tab, or at sign-out.

const PREFIX = 'palmares.kept ';
const signOuts = new BroadcastChannel('palmares.sign-out');

export function keep(name: string, value: unknown): void {
  // If the new value does not fit, no older one stands in for it.
  tabStore.remove(PREFIX + name);
  tabStore.write(PREFIX + name, value);
}

export const recall = <Value>(name: string): Value | null => tabStore.read(PREFIX + name);

export function forgetKept(): void {
  for (const key of tabStore.keys(PREFIX)) tabStore.remove(key);
}

export function forgetKeptInEveryTab(): void {
  forgetKept();
  signOuts.postMessage(null);
}
signOuts.addEventListener('message', forgetKept);

/** What was kept under a name, if the failure is that the server cannot be reached. Any other is thrown again. */
export function recallAfter<Value>(failure: unknown, name: string): Value {
  const value = isUnreachable(failure) ? recall<Value>(name) : null;
  if (value === null) throw failure;
  return value;
}
