import { MAX_ID_LENGTH } from '../limits.js';
import type { Finding } from '../messages/catalog.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import type { ReportProblem } from '../report.js';
import { fold } from './columns.js';

export function isValidId(id: string): boolean {
  return id.length <= MAX_ID_LENGTH && !/\p{Cc}/u.test(id);
}

/** No-break spaces become plain ones, and the invisible marks that pasting leaves are dropped. */
export function plainId(id: string): string {
  return id
    .replace(/[\u200B\u2060\uFEFF]/g, '')
    .replace(/[\u00A0\u2007\u202F]/g, ' ')
    .trim()
    .normalize('NFC');
}

/** A row's cells by column, trimmed; an empty one is absent. Getters report a bad value and then return null. */
export class Row {
  constructor(
    readonly line: number,
    readonly cells: ReadonlyMap<string, string>,
    private readonly reportInFile: ReportProblem,
  ) {}

  report(finding: Finding, column: string | null = null): null {
    this.reportInFile(finding, this.line, column);
    return null;
  }

  text(column: string): string | null {
    return this.cells.get(column) ?? null;
  }

  requiredText(column: string): string | null {
    return this.text(column) ?? this.report(TABLE_PROBLEMS['missing-value'](column), column);
  }

  id(column: string): string | null {
    const id = plainId(this.text(column) ?? '') || null;
    return id === null || isValidId(id) ? id : this.report(TABLE_PROBLEMS['invalid-id'](id, MAX_ID_LENGTH), column);
  }

  requiredId(column: string): string | null {
    return plainId(this.text(column) ?? '')
      ? this.id(column)
      : this.report(TABLE_PROBLEMS['missing-value'](column), column);
  }

  /** In any case, with or without accents, or as one of `words`. Without a fallback, the cell is required. */
  choice<Choice extends string>(
    column: string,
    choices: readonly Choice[],
    fallback?: Choice,
    words?: ReadonlyMap<string, Choice>,
  ): Choice | null {
    const text = this.text(column) ?? fallback ?? this.requiredText(column);
    if (text === null) return null;
    // Folding would drop a number's sign.
    const word = /\d/.test(text) ? text : fold(text);
    const found = choices.find((choice) => choice === word) ?? words?.get(word);
    return found ?? this.report(TABLE_PROBLEMS['invalid-choice'](text, choices), column);
  }
}
