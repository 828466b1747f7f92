import type { TFunction } from 'i18next';
import { memo, type MouseEvent, type ReactElement } from 'react';
import type { Scale } from '../../../../src/evaluation/judging';
import type { Language } from '../../../../src/evaluation/language';
import { takeNoFocus } from '../../judging/screen/KeyButton';
import { GradeBadge, signOf, toneOf } from './GradeLabel';
import { gradeKeys } from './keys';
import type { SheetRow } from './texts';

/** What all the rows of a sheet share. A row uses no hook, as one key press may draw dozens. */
export interface RowSetup {
  t: TFunction<['graded', 'adjudication']>;
  /** The reader's language, then that of the texts. */
  spoken: Language;
  written: Language;
  /** The sheet's heading does not name the scale. */
  showsScale: boolean;
  disabled: boolean;
  onGrade(row: string, grade: string): void;
  onSelect(row: string): void;
}

interface Props {
  row: SheetRow;
  scale: Scale | undefined;
  isCurrent: boolean;
  /** The key that marks it, on a sheet where few rows are marked. */
  markKey: string | undefined;
  setup: RowSetup;
}

export const GradeRow = memo(function GradeRow({ row, scale, isCurrent, markKey, setup }: Props): ReactElement {
  const { t, spoken } = setup;
  const { id, statement, choice, opinions = [] } = row;
  const note = row.note ?? choice;
  const keys = scale ? gradeKeys(scale) : [];

  function give(event: MouseEvent, grade: string): void {
    event.stopPropagation();
    // The second click of a double click may fall on the next text.
    if (event.detail < 2) setup.onGrade(id, grade);
  }

  return (
    <li
      className="graded-row"
      aria-current={isCurrent}
      data-row={id}
      data-scale={row.scale}
      data-grade={choice?.grade}
      data-tone={choice ? toneOf(choice.grade, scale) : undefined}
      onClick={() => setup.onSelect(id)}
    >
      {markKey && <kbd className="graded-mark-key">{markKey}</kbd>}
      <div className="graded-wording" id={`wording-${id}`}>
        {setup.showsScale && <b>{scale?.title[spoken] ?? row.scale}</b>}
        {statement && (
          <span className="graded-statement" lang={setup.written}>
            {statement}
          </span>
        )}
        {(note?.comment || note?.referred) && (
          <span className="graded-remark">
            {note.referred && t('referred')} {note.comment && <q>{note.comment}</q>}
          </span>
        )}
      </div>
      {(opinions.length > 0 || row.dispute) && (
        <div className="graded-opinions">
          {row.dispute && !choice && <b>{t(`adjudication:disputes.${row.dispute}`)}</b>}
          {opinions.map(({ seat, grade, referred, comment }, place) => (
            <span key={place}>
              {t('adjudication:judge', { seat: seat ?? place + 1 })} <GradeBadge grade={grade} scale={scale} />{' '}
              {referred && t('adjudication:referred')} {comment && <q>{comment}</q>}
            </span>
          ))}
        </div>
      )}
      <div className="graded-choices" role="group" aria-labelledby={`wording-${id}`} onMouseDown={takeNoFocus}>
        {scale?.categories.map(({ value, title }, place) => (
          <button
            key={value}
            type="button"
            value={value}
            tabIndex={isCurrent ? 0 : -1}
            disabled={setup.disabled}
            title={markKey && title[spoken]}
            aria-label={markKey && title[spoken]}
            aria-pressed={choice?.grade === value}
            aria-keyshortcuts={isCurrent ? keys[place] : undefined}
            onClick={(event) => give(event, value)}
          >
            {!markKey && keys[place] && keys[place] !== title[spoken] && <kbd aria-hidden>{keys[place]}</kbd>}
            {markKey ? signOf(value, scale) : title[spoken]}
          </button>
        ))}
      </div>
    </li>
  );
});
