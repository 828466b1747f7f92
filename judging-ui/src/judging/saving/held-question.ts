import type { Note, QuestionView } from '../logic/question-view';
import type { QueuedLabel } from './label-queue';

/** A view as the server sent it, and the labels that it did not know of then, by item. */
export interface HeldQuestion {
  view: QuestionView;
  labels: Record<string, QueuedLabel>;
}

export const questionOf = ({ view }: HeldQuestion): string => view.question.id;

function choiceIn(label: QueuedLabel): Note | null {
  const { id, question, item, milliseconds, sequence, comment = null, referred = false, ...value } = label;
  return Object.values(value).every((field) => field === null) ? null : { ...value, comment, referred };
}

/** Records the labels that are news to a view. Returns how many more of its items have a label than before. */
export function absorb(held: HeldQuestion, labels: readonly QueuedLabel[]): number {
  let gained = 0;
  for (const label of labels) {
    if (label.question !== questionOf(held)) continue;
    const earlier = held.labels[label.item];
    if (earlier && earlier.sequence >= label.sequence) continue;
    const item = held.view.items.find(({ id }) => id === label.item);
    if (!item || item.sequence >= label.sequence) continue;
    gained += Number(choiceIn(label) !== null) - Number((earlier ? choiceIn(earlier) : item.choice) !== null);
    held.labels[label.item] = label;
  }
  return gained;
}

export function withLabels({ view, labels }: HeldQuestion): QuestionView {
  const items = view.items.map((item) => {
    const queued = labels[item.id];
    return queued ? { ...item, choice: choiceIn(queued), sequence: queued.sequence } : item;
  });
  return { ...view, items };
}

export function openItems(held: HeldQuestion): number {
  return withLabels(held).items.filter(({ choice, locked }) => !choice && !locked).length;
}
