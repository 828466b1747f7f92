import i18next from 'i18next';
import type { Task } from '../../campaigns/scope';
import type { CaseFile, ItemForm, VerdictChange } from '../item-form';
import { scalesIn } from '../scales';
import { type Example, GradeExercise } from './GradeExercise';
import { GradeLabel } from './GradeLabel';
import { GradesForm } from './GradesForm';
import { GradesReview } from './GradesReview';
import { Contested, Evidence, Excerpt, KeyHelp } from './parts';
import type { Grade, Shown } from './texts';

const startOf = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

function summaryOf(shown: Shown | Example): string {
  const { source, read, statement, scale } = shown;
  const text = 'documents' in shown ? shown.documents.find(({ id }) => id === read)?.text : undefined;
  // An answer has no name, so the end of its digest tells it from the others.
  const name = source === 'corpus' ? read : i18next.t(`graded:names.${source}`, { id: read.slice(-4) });
  return [source === 'answer' && text ? text : name, statement ?? scale].map(startOf).join(' · ');
}

function changesFor({ case: { scale }, sheet }: CaseFile, task: Task): VerdictChange[] {
  const verdict = sheet.form === 'grades' ? sheet.items[0]?.verdict?.grade : undefined;
  const categories = scalesIn(task).find(({ id }) => id === scale)?.categories ?? [];
  return categories.filter(({ value }) => value !== verdict).map(({ value }) => ({ label: value }));
}

/** An answer or a document, with rows to grade beside it. */
export const gradesForm: ItemForm = {
  blank: { grade: null, evidence: null },
  // A question can take an hour to read, during which other judges need work.
  questionsAhead: 1,
  QuestionForm: GradesForm,
  KeyHelp,
  Review: GradesReview,
  Exercise: GradeExercise,
  Evidence,
  Excerpt,
  Contested,
  appeals: { changesFor, RulingFields: () => null, reasonToShow: () => null },
  Label: GradeLabel,
  summaryOf,
  scalesOf: ({ scale }: Shown, scales) => scales.filter(({ id }) => id === scale),
  labelOf: ({ grade }: Grade) => grade,
  detailOf: ({ evidence }: Grade) => (evidence ? i18next.t('graded:quoted', { text: evidence }) : null),
};
