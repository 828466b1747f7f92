import { aboutTask, someIds } from '../campaigns/wording.js';
import type { QuestionChanges } from '../questions/questions.service.js';

/** A file knows nothing of the withdrawals made since it was written, apart from those in `known`. */
export function askBeforeReinstating({ task, edited, consent }: QuestionChanges, known: ReadonlySet<string>): void {
  const undone = edited.filter(({ before, after }) => before.withdrawn && !after.withdrawn && !known.has(after.id));
  const ids = someIds(undone.map(({ after }) => after));
  if (!ids) return;
  consent.ask(
    aboutTask(task, {
      en: `this undoes a withdrawal that the file does not record (${ids}).`,
      fr: `cela annule un retrait que le fichier ne mentionne pas (${ids}).`,
    }),
  );
}
