/** An OpenAI-compatible server. There is no default one. */
export interface Endpoint {
  /** What messages call it. */
  name: string;
  /** What comes before `/chat/completions`. */
  url: string;
  key?: string;
}

export const DEFAULT_CONCURRENCY = 4;
export const DEFAULT_TIMEOUT_SECONDS = 120;
/** Node's `fetch` waits no longer for a reply to begin. */
export const LONGEST_TIMEOUT_SECONDS = 300;

/** One spelling for each endpoint, or null. Addresses are shown and logged, so none may have a place for a key. */
export function endpointUrl(text: string): string | null {
  if (!/^https?:\/\/[^?#]+$/i.test(text.trim()) || !URL.canParse(text)) return null;
  const { origin, pathname, username, password } = new URL(text);
  if (username || password) return null;
  return origin + pathname.replace(/(\/chat\/completions)?\/*$/, '');
}

/** `fetch` would refuse any other, with a message that quotes it. */
export const isSoundKey = (key: string): boolean => /^[!-~]+$/.test(key);

export const isOnThisMachine = (url: string): boolean =>
  ['localhost', '127.0.0.1', '[::1]'].includes(new URL(url).hostname);
