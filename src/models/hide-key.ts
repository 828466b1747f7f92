const HIDDEN = '[key]';
/** A shorter key is a word such as "anything", given to a server that checks none. A reply may use that word. */
const SHORTEST_REAL_KEY = 12;
const TELLING_LENGTH = 6;

/** For an endpoint's complaint, which may quote a part of the key, or encode it: drops each word that has some of it. */
export function withoutTraceOfKey(text: string, key: string | undefined): string {
  if (!key) return text;
  const length = Math.min(TELLING_LENGTH, key.length);
  const pieces = Array.from({ length: key.length - length + 1 }, (_, start) => key.slice(start, start + length));
  return text.replace(/\S+/g, (word) => (pieces.some((piece) => word.includes(piece)) ? HIDDEN : word));
}

/** For a reply, which must otherwise stay as it is. Throws if it is not JSON. */
export function parseWithoutKey(json: string, key: string | undefined): unknown {
  const body: unknown = JSON.parse(json);
  if (!key || key.length < SHORTEST_REAL_KEY) return body;
  // JSON has several spellings for one text: writing it again leaves one.
  const spelling = JSON.stringify(key).slice(1, -1);
  const written = JSON.stringify(body);
  return written.includes(spelling) ? JSON.parse(written.replaceAll(spelling, HIDDEN)) : body;
}
