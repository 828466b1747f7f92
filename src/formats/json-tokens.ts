import { createScanner } from 'jsonc-parser';

const UNDERSCORE = 0x5f;

export interface JsonToken {
  /** Its first character, which tells its kind: a bracket, a comma, a colon, `"`, or the start of a number or a word. */
  mark: string;
  start: number;
  end: number;
}

/** The tokens of JSON, or of any of its lines. It checks nothing: `JSON.parse` does. */
export function* tokensOf(json: string): Generator<JsonToken> {
  // The scanner builds each token's value, and uses a lot of memory on escapes and spaces. So it is given neither.
  const scanner = createScanner(withoutEscapes(json));
  const visible = /\S/g;
  while (visible.test(json)) {
    const start = visible.lastIndex - 1;
    scanner.setPosition(start);
    scanner.scan();
    const end = scanner.getPosition();
    visible.lastIndex = end;
    yield { mark: json.charAt(start), start, end };
  }
}

/** The same length, with `__` for each backslash and the character after it. `replace` takes too much memory. */
function withoutEscapes(json: string): string {
  if (!json.includes('\\')) return json;
  const bytes = Buffer.from(json, 'utf16le');
  for (let at = json.indexOf('\\'); at >= 0; at = json.indexOf('\\', at + 2)) {
    bytes[2 * at] = UNDERSCORE;
    bytes[2 * at + 2] = UNDERSCORE;
  }
  return bytes.toString('utf16le');
}

/** How much deeper a token leads: 1, -1 or 0. */
export function stepOf(mark: string): number {
  if (mark === '{' || mark === '[') return 1;
  return mark === '}' || mark === ']' ? -1 : 0;
}
