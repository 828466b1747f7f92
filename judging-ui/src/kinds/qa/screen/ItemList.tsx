import { memo, type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { groupBy } from '../../../../../src/evaluation/collections';
import type { Extract } from '../logic/extracts';
import { segments } from '../../../judging/logic/highlight';
import { marksOf } from '../logic/marks';
import type { Row, RowGroup } from '../logic/rows';
import { asksRightAnswer, hintFor } from '../logic/targets';
import type { FormState } from '../logic/state';
import { noteOf } from '../logic/moves';
import { ItemRow, type RowState, sameState } from './ItemRow';
import { type RowWords, rowWords } from './row-words';
import { bringIntoSight } from './sight';

interface Props {
  formState: FormState;
  onSelect: (row: string) => void;
}

export function ItemList({ formState, onSelect }: Props): ReactElement {
  const { t } = useTranslation(['qa', 'judging']);
  const words = useMemo(() => rowWords(t), [t]);
  const list = useRef<HTMLDivElement>(null);
  const current = formState.stops[formState.cursor];
  const { language } = formState.setup;
  const marks = useMemo(() => marksOf(formState), [formState]);

  // The focus follows the cursor, so that a screen reader says each item.
  useLayoutEffect(() => {
    if (!list.current) return;
    const focused = document.activeElement;
    if (focused !== list.current && !focused?.closest('[role="dialog"]')) list.current.focus({ preventScroll: true });
    if (current) bringIntoSight(list.current, current.key, marks.keys());
  }, [current, marks]);

  const stateOf = (row: Row): RowState => ({
    current: row === current,
    choice: formState.choices.get(row.item.id),
    note: noteOf(formState, row.item),
    hint: hintFor(row, formState.choices),
    marks: marks.get(row.key) ?? [],
  });
  return (
    <div
      ref={list}
      className="item-list"
      role="listbox"
      tabIndex={0}
      aria-label={t('items')}
      aria-activedescendant={current && `row-${current.key}`}
      data-compact={asksRightAnswer(formState)}
      onClick={({ target }) => {
        const row = target instanceof Element ? target.closest<HTMLElement>('.item')?.dataset.row : undefined;
        if (row) onSelect(row);
      }}
    >
      {formState.groups.map((group) => (
        <ItemGroup key={group.key} group={group} states={group.rows.map(stateOf)} language={language} t={words} />
      ))}
    </div>
  );
}

interface GroupProps {
  group: RowGroup;
  states: RowState[];
  language: string;
  t: RowWords;
}

/** A key press redraws only the groups that it changes, however large the pool. */
const ItemGroup = memo(
  function ItemGroup({ group: { rows, variant }, states, language, t }: GroupProps): ReactElement {
    const current = rows[states.findIndex((state) => state.current)];
    const draw = (row: Row): ReactElement | undefined => {
      const state = states[rows.indexOf(row)];
      return state && <ItemRow key={row.key} row={row} language={language} t={t} {...state} />;
    };
    return (
      <div
        role="group"
        className="item-group"
        data-variant={variant}
        aria-label={rows[0]?.item.answer ?? t('units.passage')}
      >
        {[...groupBy(rows, (row) => row.extract ?? row).values()].map((set) => {
          const [first] = set;
          if (!first?.extract || set.length === 1) return first && draw(first);
          return (
            <div key={first.key} className="extract" data-nested={first.parent !== null}>
              <ExtractText extract={first.extract} current={set.find((row) => row === current)} language={language} />
              {set.map(draw)}
            </div>
          );
        })}
      </div>
    );
  },
  (a, b) => a.group === b.group && a.t === b.t && a.states.every((state, index) => sameState(state, b.states[index])),
);

/** Overlapping passages, once. The cursor's passage is in full ink, or else what all of them share. */
const ExtractText = memo(function ExtractText(props: {
  extract: Extract;
  current: Row | undefined;
  language: string;
}): ReactElement {
  const { text, passages } = props.extract;
  const core = passages.find(({ item }) => item === props.current?.item) ?? {
    start: Math.max(...passages.map(({ start }) => start)),
    end: Math.min(...passages.map(({ end }) => end)),
  };
  return (
    <div className="extract-text" lang={props.language} aria-hidden>
      {segments({ core: [core] }, { start: 0, end: text.length }).map(({ start, end, marks }) => (
        <span key={start} data-core={marks.length > 0}>
          {text.slice(start, end)}
        </span>
      ))}
    </div>
  );
});
