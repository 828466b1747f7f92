import { stepOf, tokensOf } from '../json-tokens.js';
import { excessIn, parseRecord } from '../json.js';
import { MAX_DOCUMENT_VALUES } from '../limits.js';
import { FIELD_PROBLEMS } from '../messages/field.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { type ReportProblem, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import { lineCounter, readWhole } from './text.js';

/** A value in a valid JSON document. Unlike a parsed one, it knows its line, and it keeps a repeated key. */
export class JsonNode {
  constructor(
    private readonly format: string,
    readonly json: string,
    readonly line: number,
    /** Its key, if it is in an object. */
    readonly key = '',
  ) {}

  /** Throws `Unreadable`. `format` names the format in problems. */
  static async read(source: Source, format: string): Promise<JsonNode> {
    const json = await readWhole(source);
    const excess = excessIn(json, MAX_DOCUMENT_VALUES);
    if (excess) throw new Unreadable(excess);
    const lineAt = lineCounter(json);
    try {
      JSON.parse(json);
    } catch (failure) {
      const { message } = failure as Error;
      const offset = /position (\d+)/.exec(message)?.[1] ?? (/end of/.test(message) ? json.length : null);
      throw new Unreadable(FILE_PROBLEMS['invalid-json'](message), offset === null ? null : lineAt(Number(offset)));
    }
    return new JsonNode(format, json.trim(), lineAt(json.search(/\S/)));
  }

  /** The values of an object or of an array, in the file's order. */
  *children(): Generator<JsonNode> {
    const { json } = this;
    const lineAt = lineCounter(json);
    let depth = 0;
    let key = '';
    let valueStart: number | null = null;
    for (const { mark, start } of tokensOf(json)) {
      if (depth === 1 && ':,]}'.includes(mark)) {
        if (valueStart === null) continue;
        const text = json.slice(valueStart, start).trimEnd();
        if (mark === ':') key = JSON.parse(text) as string;
        else yield new JsonNode(this.format, text, this.line + lineAt(valueStart) - 1, key);
        valueStart = null;
      } else if (depth === 1) valueStart = start;
      depth += stepOf(mark);
    }
  }

  /** The items of the array that this object must have under a key. Throws `Unreadable`. */
  list(key: string): Generator<JsonNode> {
    const [found, again] = this.named(key);
    if (again || !found?.json.startsWith('[')) throw this.unexpected(key);
    return found.children();
  }

  text(key: string): string | undefined {
    const [found] = this.named(key);
    return found?.json.startsWith('"') ? (JSON.parse(found.json) as string) : undefined;
  }

  /** With numbers as they were written. Null, with a problem, unless this is an object that can be stored. */
  object(report: ReportProblem): Record<string, unknown> | null {
    return parseRecord({ number: this.line, text: this.json }, report);
  }

  unexpected(part: string): Unreadable {
    return new Unreadable(FIELD_PROBLEMS['unexpected-structure'](this.format, part), this.line);
  }

  private named(key: string): JsonNode[] {
    const found: JsonNode[] = [];
    for (const child of this.children()) if (child.key === key && found.push(child) > 1) break;
    return found;
  }
}

/** Whether a file's head is a JSON object that has an array under this key, at any depth. */
export function hasList(head: string, key: string): boolean {
  return head.trimStart().startsWith('{') && new RegExp(`"${key}"\\s*:\\s*\\[`).test(head);
}
