import { useState } from 'react';
import { useUser } from '../../base/api/session';
import { browserStore } from '../../base/storage';
import type { Note } from '../../judging/logic/question-view';
import { type BallotItem, type Choices, choicesIn } from './ballot';

/** A ballot as a judge left it. */
export interface Draft extends Note {
  choices: Choices;
  /** How far down each text is scrolled, from 0 to 1, which holds when the window changes size. */
  positions: number[];
  milliseconds: number;
}

/** A longer pause is not reading. */
const LONGEST_PAUSE_MS = 120_000;

/** A vote that is undone comes back as it was, to be corrected. */
const sentDrafts = new Map<string, Draft>();

/** Kept in the browser at each change, through a reload, an expired login or a lost connection. */
export class DraftStore {
  private lastActive = Date.now();
  draft: Draft;

  constructor(
    private readonly key: string,
    { choice }: BallotItem,
  ) {
    const note = { comment: choice?.comment, referred: choice?.referred };
    const fresh = { ...note, choices: choicesIn(choice), positions: [], milliseconds: 0 };
    this.draft = browserStore.read<Draft>(key) ?? (choice ? null : sentDrafts.get(key)) ?? fresh;
  }

  change(change: Partial<Draft>): Draft {
    const now = Date.now();
    const milliseconds = this.draft.milliseconds + Math.max(0, Math.min(now - this.lastActive, LONGEST_PAUSE_MS));
    this.lastActive = now;
    this.draft = { ...this.draft, ...change, milliseconds };
    browserStore.write(this.key, this.draft);
    return this.draft;
  }

  markSent(): void {
    sentDrafts.set(this.key, { ...this.draft, milliseconds: 0 });
    this.forget();
  }

  forget(): void {
    browserStore.remove(this.key);
  }
}

export function useDraftStore(role: string, ballot: BallotItem): DraftStore {
  const user = useUser()?.id;
  // One person may judge a ballot, then adjudicate it.
  const prefix = role === 'judge' ? 'palmares-ballot' : 'palmares-decision';
  return useState(() => new DraftStore(`${prefix} ${user} ${ballot.id}`, ballot))[0];
}
