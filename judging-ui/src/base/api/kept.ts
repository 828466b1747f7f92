import { isUnreachable } from './error';

// What a tab needs to come back after a reload without the network. It ends with the tab, or at sign-out.

const PREFIX = 'palmares.kept ';
const signOuts = new BroadcastChannel('palmares.sign-out');

export function keep(name: string, value: unknown): void {
  try {
    // If the new value does not fit, no older one stands in for it.
    sessionStorage.removeItem(PREFIX + name);
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Without storage, a reload needs the network.
  }
}

export function recall<Value>(name: string): Value | null {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? 'null') as Value | null;
  } catch {
    return null;
  }
}

export function forgetKept(): void {
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  } catch {
    // Without storage, nothing was kept.
  }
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
