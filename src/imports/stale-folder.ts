import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { aboutTask, someIds } from '../campaigns/wording.js';
import type { Question } from '../evaluation/model.js';
import { rows } from '../platform/database/sql.js';
import type { QuestionChanges } from '../questions/questions.service.js';

/** What the last folder said of a task. Whatever now differs from it was decided in the browser. */
interface Applied {
  corpusAt: string | null;
  questionsAt: string | null;
  deadlineAt: string | null;
  questions: string[];
  withdrawn: string[];
}

const NEVER_APPLIED: Applied = { corpusAt: null, questionsAt: null, deadlineAt: null, questions: [], withdrawn: [] };

const DATES = [
  { key: 'corpusAt', en: 'the corpus release', fr: 'la diffusion du corpus' },
  { key: 'questionsAt', en: 'the question release', fr: 'la diffusion des questions' },
  { key: 'deadlineAt', en: 'the deadline', fr: 'la date limite' },
] as const;

const stamp = (date: Date | null): string | null => date?.toISOString() ?? null;
const inUtc = (date: Date | null): string => (date ? `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC` : '–');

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

/** Asks before a folder undoes a date, a withdrawal or a new question that came from the browser. */
export async function askBeforeUndoing(manager: EntityManager, before: Task, changes: QuestionChanges): Promise<void> {
  const { task, consent } = changes;
  const sql = 'SELECT applied FROM applied_folders WHERE task_id = $1';
  const applied = (await rows<{ applied: Applied }>(manager, sql, [task.id]))[0]?.applied ?? NEVER_APPLIED;

  for (const { key, en, fr } of DATES) {
    if (stamp(before[key]) === applied[key] || stamp(before[key]) === stamp(task[key])) continue;
    const move = `${inUtc(before[key])} → ${inUtc(task[key])}`;
    consent.ask(
      aboutTask(task, {
        en: `${en} was set in the browser, and the folder changes it (${move}).`,
        fr: `${fr} a été fixée dans le navigateur, et le dossier la modifie (${move}).`,
      }),
    );
  }
  askBeforeReinstating(changes, new Set(applied.withdrawn));
  const known = new Set(applied.questions);
  const lost = someIds(changes.removed.filter(({ id }) => !known.has(id)));
  if (lost) {
    consent.ask(
      aboutTask(task, {
        en: `the folder removes questions that were added in the browser (${lost}).`,
        fr: `le dossier supprime des questions ajoutées dans le navigateur (${lost}).`,
      }),
    );
  }
}

export async function rememberApplied(manager: EntityManager, task: Task, questions: Question[]): Promise<void> {
  const applied: Applied = {
    corpusAt: stamp(task.corpusAt),
    questionsAt: stamp(task.questionsAt),
    deadlineAt: stamp(task.deadlineAt),
    questions: questions.map(({ id }) => id),
    withdrawn: questions.filter(({ withdrawn }) => withdrawn !== null).map(({ id }) => id),
  };
  await rows(
    manager,
    'INSERT INTO applied_folders VALUES ($1, $2) ON CONFLICT (task_id) DO UPDATE SET applied = excluded.applied',
    [task.id, JSON.stringify(applied)],
  );
}
