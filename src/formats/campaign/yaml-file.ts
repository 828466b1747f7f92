import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { MAX_CAMPAIGN_FILE_LENGTH } from '../limits.js';
import { readLines } from '../lines.js';
import { CAMPAIGN_PROBLEMS } from '../messages/campaign.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { type ProblemList, type Report, reportUnreadable, Unreadable } from '../report.js';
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
    const file = parseYaml(await readText(source, problems.report), problems.report);
    return problems.errorCount === 0 ? file : null;
  } catch (failure) {
    reportUnreadable(failure, problems.report);
    return null;
  }
}

async function readText(source: Source, report: Report): Promise<string> {
  let text = '';
  for await (const line of readLines(source, report)) {
    text += `${line.text}\n`;
    if (text.length > MAX_CAMPAIGN_FILE_LENGTH) {
      throw new Unreadable(CAMPAIGN_PROBLEMS['campaign-file-too-long'](MAX_CAMPAIGN_FILE_LENGTH));
    }
  }
  return text;
}

function parseYaml(text: string, report: Report): YamlFile {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => Math.max(1, lineCounter.linePos(offset).line);
  try {
    const options = { schema: 'failsafe', merge: true, prettyErrors: false, logLevel: 'error', lineCounter } as const;
    const document = parseDocument(text, options);
    for (const { message, pos } of document.errors) report(CAMPAIGN_PROBLEMS['invalid-yaml'](message), lineAt(pos[0]));
    visit(document, {
      Scalar(key, scalar): void {
        if (typeof scalar.value !== 'string') return;
        if (!isStorable(scalar.value)) report(FILE_PROBLEMS['invalid-character'](), lineAt(scalar.range?.[0]));
        if (key === 'value' && scalar.type === 'PLAIN' && /^(|~|null)$/i.test(scalar.value)) scalar.value = undefined;
      },
    });
    return {
      content: document.errors.length === 0 ? document.toJS() : null,
      lineOf: (path) => lineAt(offsetOf(document.contents, path)),
    };
  } catch (failure) {
    // The library throws on an unknown alias, on too many aliases and on extreme nesting.
    throw new Unreadable(CAMPAIGN_PROBLEMS['invalid-yaml']((failure as Error).message));
  }
}

function offsetOf(node: unknown, [key, ...rest]: KeyPath): number | undefined {
  if (isSeq(node) && typeof key === 'number') {
    const item: unknown = node.items[key];
    return offsetOf(item, rest) ?? (isNode(item) ? item.range?.[0] : undefined);
  }
  const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
  return pair && (offsetOf(pair.value, rest) ?? (isNode(pair.key) ? pair.key.range?.[0] : undefined));
}
