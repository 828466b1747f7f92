import { CST, isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, type Pair } from 'yaml';
import { MAX_CAMPAIGN_ALIASES, MAX_CAMPAIGN_FILE_LENGTH, MAX_CAMPAIGN_VALUES, MAX_NESTING } from '../limits.js';
import { readLines } from '../lines.js';
import { CAMPAIGN_PROBLEMS } from '../messages/campaign.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { type ProblemList, type ReportProblem, reportUnreadable, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import { isStorable } from '../values.js';

export type KeyPath = readonly PropertyKey[];

export interface YamlFile {
  /** Every scalar is text, so that the id 007 is not 7. A key with no value is undefined. */
  content: unknown;
  /** The line of a key or, if it is absent, of the nearest thing that should hold it. */
  lineOf(path: KeyPath): number;
}

export async function readYaml(source: Source, problems: ProblemList): Promise<YamlFile | null> {
  try {
    const file = parseYaml(await readText(source), problems.report);
    return problems.errorCount === 0 ? file : null;
  } catch (failure) {
    reportUnreadable(failure, problems.report);
    return null;
  }
}

async function readText(source: Source): Promise<string> {
  let text = '';
  for await (const line of readLines(source)) {
    text += `${line.text}\n`;
    if (text.length > MAX_CAMPAIGN_FILE_LENGTH) {
      throw new Unreadable(CAMPAIGN_PROBLEMS['campaign-file-too-long'](MAX_CAMPAIGN_FILE_LENGTH));
    }
  }
  return text;
}

export function lastKey(path: KeyPath): string | null {
  return path.findLast((key) => typeof key === 'string') ?? null;
}

function tooManySettings(line: number): Unreadable {
  return new Unreadable(CAMPAIGN_PROBLEMS['too-many-settings'](MAX_CAMPAIGN_VALUES, MAX_CAMPAIGN_ALIASES), line);
}

/** A pass in constant memory, before the parser builds a tree. */
function refuseExcess(text: string): void {
  let line = 1;
  let depth = 0;
  let marks = 0;
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === 'flow-map-start' || type === 'flow-seq-start') depth += 1;
    if (type === 'flow-map-end' || type === 'flow-seq-end') depth -= 1;
    if (depth > MAX_NESTING) throw new Unreadable(FILE_PROBLEMS['nested-too-deep'](MAX_NESTING), line);
    const isBlank = type === 'space' || type === 'newline' || type === 'comment';
    if (!isBlank && ++marks > 4 * MAX_CAMPAIGN_VALUES) throw tooManySettings(line);
    if (token.includes('\n')) line += token.split('\n').length - 1;
  }
}

function parseYaml(text: string, report: ReportProblem): YamlFile | null {
  refuseExcess(text);
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => Math.max(1, lineCounter.linePos(offset).line);
  // The library's own check of repeated keys takes quadratic time.
  const options = {
    schema: 'failsafe',
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  } as const;
  try {
    const document = parseDocument(text, { ...options, lineCounter });
    if (document.errors.length > 0) {
      // One bad indent sets off many errors, none of which names it.
      const indents = [...text.matchAll(/^ *[\t\u00A0\u202F][\t \u00A0\u202F]*[^\s#]/gm)];
      const byIndent = indents.length > 0 && document.errors.some(({ code }) => /TAB|INDENT|IMPLICIT/.test(code));
      if (byIndent) for (const { index } of indents) report(CAMPAIGN_PROBLEMS['invalid-indentation'](), lineAt(index));
      else {
        const firstOfLine = new Map(document.errors.toReversed().map(({ pos, message }) => [lineAt(pos[0]), message]));
        for (const [line, message] of firstOfLine) report(CAMPAIGN_PROBLEMS['invalid-yaml'](message), line);
      }
      return null;
    }
    const tree = new Tree(lineAt, report);
    tree.check(document.contents, 0);
    return {
      content: document.toJS({ maxAliasCount: -1 }),
      lineOf: (path) => lineAt(tree.offsetOf(document.contents, path)),
    };
  } catch (failure) {
    // The library throws on a merge of something that is not a map, and on extreme nesting.
    throw failure instanceof Unreadable
      ? failure
      : new Unreadable(CAMPAIGN_PROBLEMS['invalid-yaml']((failure as Error).message));
  }
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

/** Checks a parsed document, measuring it as if its aliases were expanded, and indexes its keys. */
class Tree {
  private readonly pairsOf = new Map<unknown, Map<unknown, Pair>>();
  private readonly sizeOfAnchor = new Map<string, number>();
  private size = 0;
  private aliases = 0;

  constructor(
    private readonly lineAt: (offset?: number) => number,
    private readonly report: ReportProblem,
  ) {}

  check(node: unknown, depth: number, isValue = false): void {
    if (!isNode(node)) return;
    const line = this.lineAt(startOf(node));
    if (depth > MAX_NESTING) throw new Unreadable(FILE_PROBLEMS['nested-too-deep'](MAX_NESTING), line);
    const sizeBefore = this.size++;
    if (node.anchor) this.sizeOfAnchor.delete(node.anchor);
    if (isAlias(node)) {
      const size = this.sizeOfAnchor.get(node.source);
      if (size === undefined) throw new Unreadable(CAMPAIGN_PROBLEMS['unknown-alias'](node.source), line);
      this.size += size;
      this.aliases += 1;
    } else if (isMap(node)) this.pairsOf.set(node, this.checkPairs(node.items, depth + 1));
    else if (isSeq(node)) for (const item of node.items) this.check(item, depth + 1);
    else if (typeof node.value === 'string') {
      if (!isStorable(node.value)) this.report(FILE_PROBLEMS['invalid-character'](), line);
      // A long text weighs more, so that its aliases cannot multiply it without bound.
      this.size += node.value.length >> 8;
      if (isValue && node.type === 'PLAIN' && /^(|~|null|Null|NULL)$/.test(node.value)) node.value = undefined;
    }
    if (this.size > MAX_CAMPAIGN_VALUES || this.aliases > MAX_CAMPAIGN_ALIASES) throw tooManySettings(line);
    if (node.anchor) this.sizeOfAnchor.set(node.anchor, this.size - sizeBefore);
  }

  offsetOf(node: unknown, [key, ...rest]: KeyPath): number | undefined {
    if (isSeq(node) && typeof key === 'number') return this.offsetOf(node.items[key], rest) ?? startOf(node.items[key]);
    const pair = this.pairsOf.get(node)?.get(key);
    return pair && (this.offsetOf(pair.value, rest) ?? startOf(pair.key));
  }

  private checkPairs(pairs: readonly Pair[], depth: number): Map<unknown, Pair> {
    const byKey = new Map<unknown, Pair>();
    for (const pair of pairs) {
      this.check(pair.key, depth);
      this.check(pair.value, depth, true);
      const key = isScalar(pair.key) ? pair.key.value : null;
      if (typeof key !== 'string') continue;
      const line = this.lineAt(startOf(pair.key));
      const first = byKey.get(key);
      if (/^[\u00A0\u202F]/.test(key)) this.report(CAMPAIGN_PROBLEMS['invalid-indentation'](), line);
      else if (first) this.report(CAMPAIGN_PROBLEMS['duplicate-key'](key, this.lineAt(startOf(first.key))), line, key);
      else byKey.set(key, pair);
    }
    return byKey;
  }
}
