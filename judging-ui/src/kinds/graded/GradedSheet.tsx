import './graded.css';
import { useCallbackRef } from '@mantine/hooks';
import { type ReactElement, type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { Scale } from '../../../../src/evaluation/judging';
import type { Language } from '../../../../src/evaluation/language';
import { useLanguage } from '../../base/i18n/language';
import { signOf } from './GradeLabel';
import { GradeRow, type RowSetup } from './GradeRow';
import { gradeKeys, MARK_KEYS } from './keys';
import { MarkedText } from './MarkedText';
import { reveal } from './sight';
import { TextPane } from './TextPane';
import type { SheetRow, SheetText } from './texts';

interface Props {
  text: SheetText;
  rows: readonly SheetRow[];
  scales: readonly Scale[];
  /** That of the texts. By default, the reader's. */
  language?: Language;
  /** In a document, its likeliest passage is highlighted for a row that has no statement. */
  question?: string;
  /** The id of the row that the keys grade. By default, the first. */
  current?: string;
  /** Few rows get a mark, so each shows the key that gives it. */
  hasMarks?: boolean;
  disabled?: boolean;
  onGrade?: (row: string, grade: string) => void;
  onSelect?: (row: string) => void;
  /** Under the rows. */
  children?: ReactNode;
}

/**
 * One text, with its rows beside it. It keeps nothing and reads no key. It does not tell a minor row from the others:
 * a judge who knew what counts for less would look less hard for it.
 */
export function GradedSheet(props: Props): ReactElement {
  const { text, rows, scales, question = '', hasMarks = false, disabled = false, children } = props;
  const { t } = useTranslation(['graded', 'adjudication']);
  const spoken = useLanguage();
  const written = props.language ?? spoken;
  const list = useRef<HTMLOListElement>(null);
  const current = rows.find(({ id }) => id === props.current) ?? rows[0];
  const scaleOf = (row: SheetRow | undefined): Scale | undefined => scales.find(({ id }) => id === row?.scale);
  const isUniform = rows.every(({ scale, statement }) => statement && scale === current?.scale);
  const common = isUniform ? scaleOf(current) : undefined;

  const onGrade = useCallbackRef(props.onGrade);
  const onSelect = useCallbackRef(props.onSelect);
  const setup = useMemo(
    (): RowSetup => ({ t, spoken, written, showsScale: !common, disabled, onGrade, onSelect }),
    [t, spoken, written, common, disabled, onGrade, onSelect],
  );
  const sheetId = rows[0]?.id;
  useLayoutEffect(() => void list.current?.scrollTo(0, 0), [sheetId]);
  useLayoutEffect(() => {
    const row = list.current?.querySelector('[aria-current="true"]');
    if (list.current && row) reveal(list.current, row);
  }, [current?.id]);

  return (
    <div className="graded-sheet" data-source={text.source} data-name={text.name} data-marks={hasMarks}>
      <TextPane key={sheetId} text={text} rows={rows} current={current} question={question} language={written} />
      <div className="graded-side">
        <div className="graded-pane graded-list">
          {common && (
            <div className="graded-bar">
              <b>{common.title[spoken]}</b>
              {hasMarks && <Legend scale={common} language={spoken} />}
            </div>
          )}
          <ol ref={list} className="graded-rows" tabIndex={0} aria-label={t('rows')}>
            {rows.map((row, place) => (
              <GradeRow
                // The next answer has the same nuggets, which then need no new layout.
                key={place}
                row={row}
                scale={scaleOf(row)}
                isCurrent={row === current}
                markKey={hasMarks ? MARK_KEYS[place] : undefined}
                setup={setup}
              />
            ))}
          </ol>
        </div>
        {current?.context && <Context context={current.context} language={written} />}
        {children}
      </div>
    </div>
  );
}

function Legend({ scale, language }: { scale: Scale; language: Language }): ReactElement {
  const keys = gradeKeys(scale);
  return (
    <span className="graded-legend">
      {scale.categories.map(({ value, title }, place) => (
        <span key={value}>
          <kbd>{keys[place]}</kbd> {signOf(value, scale)} {title[language]}
        </span>
      ))}
    </span>
  );
}

/** A sentence within its answer, which says what its pronouns stand for. */
export function Context(props: { context: NonNullable<SheetRow['context']>; language: Language }): ReactElement {
  const { context, language } = props;
  const { t } = useTranslation('graded');
  return (
    <div className="graded-pane graded-context">
      <div className="graded-bar graded-remark">{t('within')}</div>
      <MarkedText
        className="graded-answer"
        label={t('within')}
        language={language}
        text={context.text}
        focus={[context]}
      />
    </div>
  );
}
