import { useEffect, useRef, useState } from 'react';
import { keep, recall } from '../../base/api/kept';
import { timePerItem } from '../logic/pace';
import type { Decision, ViewItem } from '../logic/question-view';
import type { LabelQueue } from '../saving/label-queue';
import type { Place } from '../saving/question-queue';

/** A key press that gave labels: where, and the decisions that take them back. */
export interface Press<Item extends ViewItem = ViewItem> {
  place: Place;
  reverse: Decision<Item>[];
}

export interface UndoHistory<Item extends ViewItem = ViewItem> {
  canUndo: boolean;
  /** By default, they took the time since the last ones. */
  save: (press: Press, decisions: Decision[], milliseconds?: number) => void;
  /** Takes back all that the latest key press gave, and says where it was. */
  undo: () => Press<Item> | undefined;
  /** A question that was given back has nothing left to undo. */
  forget: (question: string) => void;
}

/** `sequence` is that of its last label, which an undo must exceed. */
type SentPress = Press & { sequence: number };

const PRESSES_KEPT = 100;

/**
 * Hands my decisions to the queue with the time that they took, and remembers how to take them back. Under `name`, the
 * latest ones outlast a reload of the tab. `blank` is the value that takes a label back.
 */
export function useUndoHistory(queue: LabelQueue, name: string, blank: object): UndoHistory {
  const [recalled] = useState(() => recall<SentPress[]>(name) ?? []);
  const presses = useRef(recalled);
  const [canUndo, setCanUndo] = useState(recalled.length > 0);
  const since = useRef(0);
  useEffect(() => void (since.current = performance.now()), []);

  // They are stored only on leaving, which costs a key press nothing. A tab that crashes must find no outdated ones.
  useEffect(() => {
    const clear = (): void => keep(name, []);
    const store = (): void => {
      // Storage is emptied at sign-out, and stays so.
      if (recall('user') !== null) keep(name, presses.current.slice(-PRESSES_KEPT));
    };
    clear();
    window.addEventListener('pageshow', clear);
    window.addEventListener('pagehide', store);
    return () => {
      window.removeEventListener('pageshow', clear);
      window.removeEventListener('pagehide', store);
      store();
    };
  }, [name]);

  function setPresses(list: SentPress[]): void {
    presses.current = list;
    setCanUndo(list.length > 0);
  }

  /** Returns the sequence of the last label. */
  function send(question: string, decisions: Decision[], after: number, milliseconds?: number): number {
    let sequence = after;
    for (const { item, choice } of decisions) {
      const { comment, referred, ...value } = choice ?? {};
      const notes = { ...(comment && { comment }), ...(referred && { referred }) };
      const given = { question, item: item.id, ...blank, ...value, ...notes, milliseconds };
      sequence = queue.add(given, Math.max(item.sequence, sequence));
    }
    return sequence;
  }

  return {
    canUndo,
    save(press, decisions, milliseconds = timePerItem(performance.now() - since.current, decisions.length)) {
      const sequence = send(press.place.question, decisions, 0, milliseconds);
      setPresses([...presses.current, { ...press, sequence }]);
      since.current = performance.now();
    },
    undo() {
      const press = presses.current.at(-1);
      if (!press) return undefined;
      setPresses(presses.current.slice(0, -1));
      send(press.place.question, press.reverse, press.sequence);
      return press;
    },
    forget(question) {
      setPresses(presses.current.filter(({ place }) => place.question !== question));
    },
  };
}
