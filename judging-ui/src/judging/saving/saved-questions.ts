import { keep, recall } from '../../base/api/kept';
import type { QuestionView } from '../logic/question-view';
import { type HeldQuestion, questionOf } from './held-question';

/** Where the current question and the next ones wait out a reload. */
export interface SavedQuestions {
  put(questions: HeldQuestion[]): void;
  take(): HeldQuestion[];
}

type Labels = Record<string, HeldQuestion['labels']>;

export function questionsInSession(name: string): SavedQuestions {
  let written: QuestionView[] | null = null;
  let latest: HeldQuestion[] | null = null;

  function write(): void {
    const questions = latest ?? [];
    latest = null;
    // Storage is emptied at sign-out, and stays so.
    if (recall('user') === null) return;
    keep(`labels ${name}`, Object.fromEntries(questions.map((held) => [questionOf(held), held.labels])));
    const views = questions.map(({ view }) => view);
    if (written?.length === views.length && written.every((view, index) => view === views[index])) return;
    written = views;
    keep(`views ${name}`, views);
  }

  return {
    put(questions) {
      // Views are large, so they are written after the key press has been painted.
      if (latest === null) setTimeout(write, 50);
      latest = questions;
    },
    take() {
      const labels = recall<Labels>(`labels ${name}`) ?? {};
      const views = recall<QuestionView[]>(`views ${name}`) ?? [];
      return views.map((view) => ({ view, labels: { ...labels[view.question.id] } }));
    },
  };
}
