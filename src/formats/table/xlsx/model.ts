import type { MergeRange } from 'hucre/xlsx';

/** A cell as the workbook stores it. A formula has given way to its saved value. */
export type StoredCell =
  | { type: 'text'; text: string }
  | { type: 'number'; number: number; format: string }
  | { type: 'error'; text: string }
  | { type: 'uncalculated' };

export interface StoredRow {
  /** From 1. */
  number: number;
  hidden: boolean;
  /** By column, from 0. Empty cells are absent. */
  cells: Map<number, StoredCell>;
}

export interface StoredSheet {
  name: string;
  visible: boolean;
  /** Those that hold something, in order. */
  rows: StoredRow[];
  /** Their rows and columns count from 0. */
  merges: MergeRange[];
}

export interface LoadedWorkbook {
  sheets: StoredSheet[];
  date1904: boolean;
}

/** The format of a date that each computer shows in its own way. */
export const REGIONAL_DATE = '[$-x-sysdate]';
