import { IconLock, IconTag } from '@tabler/icons-react';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { Choice, Row } from '../logic/sheet';
import type { Workbench } from '../logic/workbench';
import { LabelBadge } from './LabelBadge';

export function ItemList({ bench, onSelect }: { bench: Workbench; onSelect: (row: string) => void }): ReactElement {
  const { t } = useTranslation('judging');
  const list = useRef<HTMLDivElement>(null);
  const current = bench.stops[bench.cursor];
  const choosing = bench.picker !== null;

  // The focus follows the cursor, so that a screen reader says each item.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest('[role="dialog"]')) list.current?.focus({ preventScroll: true });
    list.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [current, choosing]);

  return (
    <div
      ref={list}
      className="item-list"
      role="listbox"
      tabIndex={0}
      aria-label={t('items')}
      aria-activedescendant={current && `row-${current.key}`}
    >
      {bench.groups.map(({ key, rows }) => (
        <div key={key} role="group" className="item-group" aria-label={rows[0]?.item.answer ?? t('units.passage')}>
          {rows.map((row) => (
            <ItemRow
              key={row.key}
              row={row}
              current={row === current}
              choice={bench.choices.get(row.item.id)}
              language={bench.setup.language}
              onSelect={onSelect}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

interface RowProps {
  row: Row;
  current: boolean;
  choice: Choice | undefined;
  language: string;
  onSelect: (row: string) => void;
}

function ItemRow({ row, current, choice, language, onSelect }: RowProps): ReactElement {
  const { t } = useTranslation('judging');
  const { item, parent, context } = row;
  const disputed = item.opinions.length > 0 && !item.locked;
  const passages = item.passage === null ? context : [item.passage];
  return (
    <div
      id={`row-${row.key}`}
      role="option"
      className="item"
      aria-selected={current}
      aria-disabled={item.locked}
      data-unit={item.unit}
      data-document={item.document}
      data-label={choice?.label}
      data-nested={parent !== null}
      onClick={() => onSelect(row.key)}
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
        {passages.map((passage) => (
          <div key={passage} className={item.passage === null ? 'item-context' : 'item-passage'} lang={language}>
            {passage}
          </div>
        ))}
        {disputed && (
          <div className="item-opinions">
            <span className="item-note">{t(item.dispute === 'class' ? 'opinions.class' : 'opinions.label')}</span>
            {item.opinions.map((opinion, index) => (
              <span key={index} className="with-icon">
                <LabelBadge label={opinion.label} />
                <ClassName name={opinion.class} language={language} />
              </span>
            ))}
          </div>
        )}
      </div>
      <div className="item-choice">
        <span className="with-icon">
          {item.locked && <IconLock size={14} role="img" aria-label={t('settled')} title={t('settled')} />}
          {choice ? (
            <LabelBadge label={choice.label} strong={!item.locked} />
          ) : (
            <span className="item-open">{t(`open.${item.unit}`)}</span>
          )}
        </span>
        <ClassName name={choice?.class ?? null} language={language} />
      </div>
    </div>
  );
}

function ClassName({ name, language }: { name: string | null; language: string }): ReactElement | null {
  const { t } = useTranslation('judging');
  if (name === null) return null;
  return (
    <span className="item-class with-icon" title={name}>
      <IconTag size={13} role="img" aria-label={t('classes.class')} />
      <span lang={language}>{name}</span>
    </span>
  );
}
