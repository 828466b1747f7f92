import { Group, Kbd, Text, TextInput, Title } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import {
  type KeyboardEvent,
  memo,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '../../../../src/evaluation/language';
import { highlight, searchable, segments, type Span } from '../logic/highlight';
import { ACTION_KEYS } from '../logic/keymap';
import { answerOf, passagesOf, type Row } from '../logic/rows';
import { questionWords, search, unaccentedText } from '../logic/search';
import { type Sheet, wholeText } from '../logic/sheet';

interface Props {
  sheet: Sheet;
  row: Row | undefined;
  language: Language;
  scrollerRef: RefObject<HTMLDivElement | null>;
  searchRef: RefObject<HTMLInputElement | null>;
}

/** Brings a highlight into view, unless it already is: the text should not move under the reader's eyes. */
function reveal(scroller: HTMLElement, mark: Element | null): void {
  if (!mark) return scroller.scrollTo(0, 0);
  const [frame, { top }] = [scroller.getBoundingClientRect(), mark.getBoundingClientRect()];
  if (top < frame.top || top > frame.top + frame.height * 0.7) scroller.scrollBy(0, top - frame.top - frame.height / 4);
}

export const DocumentPane = memo(function DocumentPane(props: Props): ReactElement {
  const { sheet, row, language, scrollerRef, searchRef } = props;
  const { t } = useTranslation('judging');
  const shown = sheet.documents.find(({ id }) => id === row?.item.document);
  const text = shown ? wholeText(shown) : '';
  const bodyStart = text.length - (shown?.text.length ?? 0);
  const content = useMemo(() => searchable(text), [text]);
  const unaccented = useMemo(() => unaccentedText(text), [text]);
  const words = useMemo(() => questionWords(unaccented, sheet.question.text), [unaccented, sheet.question.text]);
  // "Yes" and "no" are not quoted from the document.
  const answer = row && sheet.question.type !== 'yesno' ? answerOf(row) : null;
  const { passages, answers, missing } = useMemo(
    () => highlight(content, row ? passagesOf(row) : [], answer, language),
    [content, row, answer, language],
  );
  const [{ sought, turn }, setSearch] = useState({ sought: '', turn: 0 });
  const matches = useMemo(() => search(unaccented, sought), [unaccented, sought]);
  const place = matches.length > 0 ? ((turn % matches.length) + matches.length) % matches.length : 0;

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller) return;
    const searching = document.activeElement === searchRef.current;
    const first = (name: string): Element | null => scroller.querySelector(`[data-${name}="true"]`);
    reveal(scroller, (searching ? first('current') : null) ?? first('passage') ?? first('answer'));
  }, [passages, matches, turn, scrollerRef, searchRef]);

  function onSearchKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return;
    const by = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) {
      event.preventDefault();
      setSearch({ sought, turn: place + by });
    }
    if (event.key === 'Escape') document.querySelector<HTMLElement>('.item-list')?.focus();
  }

  const layers = {
    passage: passages,
    answer: answers,
    question: words,
    match: matches,
    current: matches.slice(place, place + 1),
  };
  const marked = (span: Span): ReactNode =>
    segments(layers, span).map(({ start, end, marks }) => {
      if (marks.length === 0) return text.slice(start, end);
      return (
        <mark key={start} {...Object.fromEntries(marks.map((name) => [`data-${name}`, true]))}>
          {text.slice(start, end)}
        </mark>
      );
    });

  return (
    <section className="bench-document" aria-label={t('document.title')}>
      <Group className="document-bar" justify="space-between" gap="xs">
        <Text size="sm" c="dimmed">
          {t('document.title')} {row?.item.document}
        </Text>
        <Group gap="xs" fz="xs" aria-hidden>
          <mark data-passage>{t('units.passage')}</mark>
          {answer !== null && <mark data-answer>{t('units.answer')}</mark>}
          <mark data-question>{t('document.questionWords')}</mark>
        </Group>
        <TextInput
          ref={searchRef}
          size="xs"
          w={190}
          autoComplete="off"
          aria-label={t('document.search')}
          aria-keyshortcuts={ACTION_KEYS.search}
          placeholder={t('document.search')}
          title={t('help.search')}
          value={sought}
          leftSection={<Kbd size="xs">{ACTION_KEYS.search}</Kbd>}
          rightSectionWidth={56}
          rightSection={
            <span className="item-note" role="status">
              {sought.trim() && `${Math.min(place + 1, matches.length)}/${matches.length}`}
            </span>
          }
          onChange={(event) => setSearch({ sought: event.currentTarget.value, turn: 0 })}
          onKeyDown={onSearchKey}
        />
        {(!shown || missing > 0) && (
          <Text size="sm" c="red" fw={600} w="100%" className="with-icon">
            <IconAlertTriangle size={16} aria-hidden />
            {shown ? t('document.passageMissing', { count: missing }) : t('document.missing')}
          </Text>
        )}
      </Group>
      <div ref={scrollerRef} className="document-text" role="document" tabIndex={0} lang={language}>
        {bodyStart > 0 && (
          <Title order={2} fz="1.2rem" mb="xs">
            {marked({ start: 0, end: bodyStart - 1 })}
          </Title>
        )}
        <p>{marked({ start: bodyStart, end: text.length })}</p>
      </div>
    </section>
  );
});
