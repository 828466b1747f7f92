import { keep, recall } from '../../base/api/kept';
import type { Sheet } from '../logic/sheet';
import { type HeldSheet, questionOf } from './held-sheet';

/** Where the current question and the next ones wait out a reload. */
export interface SavedSheets {
  put(line: HeldSheet[]): void;
  take(): HeldSheet[];
}

type Labels = Record<string, HeldSheet['labels']>;

export function sheetsInSession(name: string): SavedSheets {
  let written: Sheet[] | null = null;
  let latest: HeldSheet[] | null = null;

  function write(): void {
    const line = latest ?? [];
    latest = null;
    // Storage is emptied at sign-out, and stays so.
    if (recall('user') === null) return;
    keep(`labels ${name}`, Object.fromEntries(line.map((held) => [questionOf(held), held.labels])));
    const sheets = line.map(({ sheet }) => sheet);
    if (written?.length === sheets.length && written.every((sheet, index) => sheet === sheets[index])) return;
    written = sheets;
    keep(`sheets ${name}`, sheets);
  }

  return {
    put(line) {
      // Sheets are large, so they are written after the key press has been painted.
      if (latest === null) setTimeout(write, 50);
      latest = line;
    },
    take() {
      const labels = recall<Labels>(`labels ${name}`) ?? {};
      const sheets = recall<Sheet[]>(`sheets ${name}`) ?? [];
      return sheets.map((sheet) => ({ sheet, labels: { ...labels[sheet.question.id] } }));
    },
  };
}
