import { useEffect, useRef } from 'react';
import { timePerItem } from '../logic/pace';
import type { Decision } from '../logic/workbench';
import type { LabelQueue } from '../saving/label-queue';
import type { Press } from './QuestionBench';

interface Trail {
  save: (press: Press, decisions: Decision[]) => void;
  /** Takes back all that the latest key press gave, and says where it was. */
  undo: () => Press | undefined;
  /** A question that was given back has nothing left to undo. */
  forget: (question: string) => void;
}

/** Hands my decisions to the queue with the time that they took, and remembers how to take them back. */
export function useTrail(queue: LabelQueue): Trail {
  const presses = useRef<Press[]>([]);
  const since = useRef(0);
  useEffect(() => void (since.current = performance.now()), []);

  function send({ place: { question } }: Press, decisions: Decision[], milliseconds?: number): void {
    for (const { item, choice } of decisions) {
      const { label = null, class: name = null, comment, referred } = choice ?? {};
      const notes = { ...(comment && { comment }), ...(referred && { referred }) };
      queue.add({ question, item: item.id, label, class: name, ...notes, milliseconds }, item.sequence);
    }
  }

  return {
    save(press, decisions) {
      presses.current.push(press);
      send(press, decisions, timePerItem(performance.now() - since.current, decisions.length));
      since.current = performance.now();
    },
    undo() {
      const press = presses.current.pop();
      if (press) send(press, press.reverse);
      return press;
    },
    forget(question) {
      presses.current = presses.current.filter(({ place }) => place.question !== question);
    },
  };
}
