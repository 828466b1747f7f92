import i18next from 'i18next';
import type { ItemForm } from '../item-form';
import { KeyHelp } from './screen/KeyHelp';
import { AnswersForm } from './screen/AnswersForm';
import { LabelBadge } from '../LabelBadge';
import type { Choice, Shown } from './logic/question-view';
import { type Example, Exercise } from './practice/Exercise';
import { WriteExample } from './practice/WriteExample';
import { answerAppeals, Contested } from './review/appeals';
import { ClassesPage } from './review/ClassesPage';
import { CitedDocuments, Excerpt } from './review/parts';
import { Review } from './review/Review';

/** Short answers and passages. */
export const answerForm: ItemForm = {
  blank: { label: null, class: null },
  questionsAhead: 4,
  QuestionForm: AnswersForm,
  KeyHelp,
  Review,
  reviewPages: { classes: ClassesPage },
  Exercise,
  WriteExample,
  Evidence: CitedDocuments,
  Excerpt,
  Contested,
  appeals: answerAppeals,
  Label: LabelBadge,
  summaryOf(shown: Shown | Example) {
    if ('known' in shown) return shown.answer ?? shown.passages[0] ?? '';
    return [shown[shown.unit], i18next.t(`qa:units.${shown.unit}`), shown.document].filter(Boolean).join(' · ');
  },
  scalesOf: ({ unit }: Shown, scales) => scales.filter(({ id }) => id === unit),
  labelOf: ({ label }: Choice) => label,
  detailOf: (choice: Choice) => choice.class,
};
