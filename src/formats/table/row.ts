import { MAX_ID_LENGTH } from '../limits.js';
import type { Finding } from '../messages/catalog.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import type { Report } from '../report.js';

export function isValidId(id: string): boolean {
  return id.length <= MAX_ID_LENGTH && !/\p{Cc}/u.test(id);
}

/** A row's cells by column, trimmed; an empty one is absent. Getters report a bad value and then return null. */
export class Row {
  constructor(
    readonly line: number,
    readonly cells: ReadonlyMap<string, string>,
    private readonly reportInFile: Report,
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
    const id = this.text(column)?.normalize('NFC') ?? null;
    return id === null || isValidId(id) ? id : this.report(TABLE_PROBLEMS['invalid-id'](id, MAX_ID_LENGTH), column);
  }

  requiredId(column: string): string | null {
    return this.requiredText(column) === null ? null : this.id(column);
  }

  /** In any case. Without a fallback, the cell is required. */
  choice<Choice extends string>(column: string, choices: readonly Choice[], fallback?: Choice): Choice | null {
    const text = this.text(column) ?? fallback ?? this.requiredText(column);
    if (text === null) return null;
    const found = choices.find((choice) => choice === text.toLowerCase());
    return found ?? this.report(TABLE_PROBLEMS['invalid-choice'](text, choices), column);
  }
}
