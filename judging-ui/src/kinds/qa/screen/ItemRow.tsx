import {
  GavelIcon,
  LightbulbIcon,
  LockIcon,
  type LucideIcon,
  MessageSquareTextIcon,
  TagIcon,
  TriangleAlertIcon,
} from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { Mark } from '../logic/marks';
import type { Row } from '../logic/rows';
import type { Choice, Note } from '../logic/question-view';
import type { Hint } from '../logic/targets';
import { LABEL_LOOKS, NamedBadge } from '../../LabelBadge';
import type { RowWords } from './row-words';

export interface RowState {
  current: boolean;
  choice: Choice | undefined;
  note: Note;
  hint: Hint | null;
  marks: Mark[];
}

export function sameState(a: RowState, b: RowState | undefined): boolean {
  return (
    a.current === b?.current &&
    a.choice === b.choice &&
    a.hint === b.hint &&
    a.note.comment === b.note.comment &&
    a.note.referred === b.note.referred &&
    (a.marks.length + b.marks.length === 0 || JSON.stringify(a.marks) === JSON.stringify(b.marks))
  );
}

/** Enough of a passage to tell it from the others of its extract. */
function endsOf(passage: string): string {
  const words = passage.trim().split(/\s+/);
  return words.length > 6 ? [...words.slice(0, 3), '…', ...words.slice(-3)].join(' ') : passage;
}

export const ItemRow = memo(RowView, (a, b) => a.row === b.row && a.t === b.t && sameState(a, b));

function RowView(props: RowState & { row: Row; language: string; t: RowWords }): ReactElement {
  const { row, current, choice, note, hint, marks, language, t } = props;
  const { item, parent, context, extract } = row;
  const disputed = item.opinions.length > 0 && !item.locked;
  const inExtract = (extract?.passages.length ?? 0) > 1;
  const standsOut = hint !== null && !choice;
  return (
    <div
      id={`row-${row.key}`}
      role="option"
      className="item"
      aria-selected={current}
      aria-disabled={item.locked}
      data-row={row.key}
      data-unit={item.unit}
      data-document={item.document}
      data-label={choice?.label}
      data-nested={parent !== null}
      data-hint={standsOut ? hint : undefined}
    >
      <div className="item-body">
        <div className="item-heading">
          {item.answer !== null && (
            <span className="item-answer" lang={language}>
              {item.answer}
            </span>
          )}
          {item.document !== null && !parent && <span className="item-note">{item.document}</span>}
        </div>
        {context.map((passage) => (
          <div key={passage} className="item-context" lang={language}>
            {passage}
          </div>
        ))}
        {item.passage !== null && (
          <div className="item-passage" data-unseen={inExtract} lang={language}>
            {item.passage}
          </div>
        )}
        <div className="item-remarks">
          {inExtract && (
            <span className="item-note" lang={language} aria-hidden>
              {endsOf(item.passage ?? '')}
            </span>
          )}
          {standsOut && <Remark className="item-hint" Icon={LightbulbIcon} text={t(`hints.${hint}`)} />}
          {extract?.missing && (
            <Remark
              className="item-warning"
              Icon={TriangleAlertIcon}
              text={t('document.passageMissing', { count: 1 })}
            />
          )}
          {(note.comment || note.referred) && <NoteText t={t} note={note} />}
        </div>
        {disputed && (
          <div className="screen-line item-opinions">
            <span className="item-note">{t(item.dispute === 'class' ? 'opinions.class' : 'opinions.label')}</span>
            {item.opinions.map((opinion, index) => (
              <span key={index} className="with-icon">
                <NamedBadge label={opinion.label} name={t(`judging:labels.${opinion.label}`)} />
                {opinion.class !== null && <ClassName t={t} name={opinion.class} language={language} />}
                <NoteText t={t} note={opinion} />
              </span>
            ))}
          </div>
        )}
      </div>
      <div className="item-choice">
        <span className="with-icon">
          {item.locked && (
            <LockIcon size={14} role="img" aria-label={t('settled')}>
              <title>{t('settled')}</title>
            </LockIcon>
          )}
          {choice && (
            <NamedBadge label={choice.label} name={t(`judging:labels.${choice.label}`)} strong={!item.locked} />
          )}
          {!choice && marks.length === 0 && <span className="item-open">{t(`open.${item.unit}`)}</span>}
          {marks.map((mark) => (
            <TargetMark key={mark.label} {...mark} t={t} />
          ))}
        </span>
        {choice?.class != null && <ClassName t={t} name={choice.class} language={language} />}
      </div>
    </div>
  );
}

function TargetMark({ keys, label, t }: Mark & { t: RowWords }): ReactElement {
  const { Icon, color } = LABEL_LOOKS[label];
  const meaning = t('target', { keys: keys.join(', '), label: t(`judging:labels.${label}`) });
  return (
    <span
      className="item-mark with-icon"
      role="img"
      aria-label={meaning}
      title={meaning}
      data-keys={keys.join(' ')}
      data-gives={label}
      style={{ color: `var(--mantine-color-${color}-light-color)` }}
    >
      {keys.map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
      <Icon size={15} strokeWidth={3} />
    </span>
  );
}

/** The icon is only read aloud if it has a name. */
function Remark(props: { className?: string; Icon: LucideIcon; name?: string; text: string }): ReactElement {
  const { className = '', Icon, name, text } = props;
  return (
    <span className={`item-remark with-icon ${className}`}>
      <Icon size={14} role="img" aria-label={name} aria-hidden={!name} />
      {text}
    </span>
  );
}

function NoteText({ note: { comment, referred }, t }: { note: Note; t: RowWords }): ReactElement {
  return (
    <>
      {referred && <Remark Icon={GavelIcon} text={t('notes.referred')} />}
      {comment && <Remark Icon={MessageSquareTextIcon} name={t('notes.comment')} text={comment} />}
    </>
  );
}

function ClassName({ name, language, t }: { name: string; language: string; t: RowWords }): ReactElement {
  return (
    <span className="item-class with-icon" title={name}>
      <TagIcon size={13} role="img" aria-label={t('classes.class')} />
      <span lang={language}>{name}</span>
    </span>
  );
}
