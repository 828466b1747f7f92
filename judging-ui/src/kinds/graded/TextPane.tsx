import { TriangleAlertIcon } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { memoizeWeakly } from '../../../../src/evaluation/collections';
import type { Language } from '../../../../src/evaluation/language';
import { findPassage, searchable, type Span } from '../../judging/logic/highlight';
import { MarkedText } from './MarkedText';
import { indexPassages, likeliestPassage } from './passage';
import type { SheetRow, SheetText } from './texts';

const passagesIn = memoizeWeakly(({ body }: SheetText) => indexPassages(body ?? ''));
const searchableOf = memoizeWeakly(({ body }: SheetText) => searchable(body ?? ''));

/** Indexes a document while the judge reads the one before, so that a long one does not slow the key that brings it. */
export function prepare(text: SheetText): void {
  if (text.source !== 'answer') passagesIn(text);
}

/** Where the words are that were marked for these rows. */
function evidenceOf(text: SheetText, rows: readonly SheetRow[]): Span[] {
  const grades = rows.flatMap(({ choice, opinions = [] }) => [choice, ...opinions]);
  return grades.flatMap((one) => {
    return (one?.evidence && findPassage(text.body ?? '', one.evidence, () => searchableOf(text))) || [];
  });
}

interface Props {
  text: SheetText;
  rows: readonly SheetRow[];
  current: SheetRow | undefined;
  question: string;
  language: Language;
}

export function TextPane({ text, rows, current, question, language }: Props): ReactElement {
  const { t } = useTranslation('graded');
  const isAnswer = text.source === 'answer';
  const sought = current?.statement ?? question;
  const passage = useMemo(() => {
    const span = isAnswer ? null : likeliestPassage(passagesIn(text), sought, language);
    return span ? [span] : [];
  }, [isAnswer, text, sought, language]);
  const focus = isAnswer && current ? evidenceOf(text, [current]) : passage;
  const name = isAnswer ? t('answer') : t('document', { id: text.name ?? '' });
  const warning = text.body === null ? t('missing') : text.source === 'run' && t('ownCopy');
  return (
    <div className="graded-pane graded-text">
      <div className="graded-bar">
        <b>{name}</b>
        {!isAnswer && text.body !== null && (
          <span className="graded-remark">{t(passage.length > 0 ? 'likeliest' : 'noPassage')}</span>
        )}
      </div>
      {warning && (
        <div className="graded-warning" role="note">
          <TriangleAlertIcon size={16} aria-hidden />
          {warning}
        </div>
      )}
      <MarkedText
        className="graded-body"
        label={name}
        language={language}
        title={text.title}
        text={text.body ?? ''}
        focus={focus}
        others={evidenceOf(text, rows)}
      />
    </div>
  );
}
