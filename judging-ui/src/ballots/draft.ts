import { useState } from 'react';
import type { Schemas } from '../api/client';
import { useUser } from '../api/session';
import { randomId } from '../shared/random-id';

export type Sheet = Schemas['BallotSheet'];

/** A ballot as a judge left it. */
export interface Draft {
  /** Changes with the choices, so that sending the same ones again stores nothing twice. */
  id: string;
  choices: Record<string, string[]>;
  /** How far down each text is scrolled, from 0 to 1, which holds when the window changes size. */
  positions: number[];
  milliseconds: number;
}

function recalled(key: string): Draft | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') as Draft | null;
  } catch {
    return null;
  }
}

function write(key: string, draft: Draft | null): void {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    // Storage is blocked or full: the draft lasts as long as the page.
  }
}

/** A longer pause is not reading. */
const LONGEST_PAUSE_MS = 120_000;

/** Kept in the browser at each change, through a reload, an expired login or a lost connection. */
export class DraftStore {
  private lastActive = Date.now();
  draft: Draft;

  constructor(
    private readonly key: string,
    sheet: Sheet,
  ) {
    const choices = Object.fromEntries(sheet.mine?.map((one) => [one.field, one.choices]) ?? []);
    this.draft = recalled(key) ?? { id: randomId(), choices, positions: [], milliseconds: 0 };
  }

  change(change: Partial<Draft>): Draft {
    const now = Date.now();
    const milliseconds = this.draft.milliseconds + Math.max(0, Math.min(now - this.lastActive, LONGEST_PAUSE_MS));
    this.lastActive = now;
    this.draft = { ...this.draft, ...change, milliseconds, ...(change.choices && { id: randomId() }) };
    write(this.key, this.draft);
    return this.draft;
  }

  forget(): void {
    write(this.key, null);
  }
}

export function useDraftStore(sheet: Sheet): DraftStore {
  const user = useUser()?.id;
  return useState(() => new DraftStore(`palmares-ballot ${user} ${sheet.id}`, sheet))[0];
}
