import { Group, Text, Title } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { type ReactElement, type ReactNode, type RefObject, useLayoutEffect, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '../../../../src/evaluation/language';
import { highlight, searchable, segments, type Span } from '../logic/highlight';
import { answerOf, passagesOf, type Row, type Sheet } from '../logic/sheet';

interface Props {
  sheet: Sheet;
  row: Row | undefined;
  language: Language;
  scrollerRef: RefObject<HTMLDivElement | null>;
}

/** Brings the highlight into view, unless it already is: the text should not move under the reader's eyes. */
function reveal(scroller: HTMLElement): void {
  const mark = scroller.querySelector('[data-passage="true"]') ?? scroller.querySelector('mark');
  if (!mark) return scroller.scrollTo(0, 0);
  const [frame, { top }] = [scroller.getBoundingClientRect(), mark.getBoundingClientRect()];
  if (top < frame.top || top > frame.top + frame.height * 0.7) scroller.scrollBy(0, top - frame.top - frame.height / 4);
}

export function DocumentPane({ sheet, row, language, scrollerRef }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const shown = sheet.documents.find(({ id }) => id === row?.item.document);
  // A passage may start in the title.
  const title = shown?.title ? `${shown.title}\n` : '';
  const content = useMemo(() => searchable(title + (shown?.text ?? '')), [title, shown]);
  // "Yes" and "no" are not quoted from the document.
  const answer = row && sheet.question.type !== 'yesno' ? answerOf(row) : null;
  const marks = useMemo(
    () => highlight(content, row ? passagesOf(row) : [], answer, language),
    [content, row, answer, language],
  );

  useLayoutEffect(() => {
    if (scrollerRef.current) reveal(scrollerRef.current);
  }, [marks, scrollerRef]);

  const marked = (span: Span): ReactNode =>
    segments(marks, span).map(({ start, end, passage, answer }) => {
      const text = content.text.slice(start, end);
      if (!passage && !answer) return text;
      return (
        <mark key={start} data-passage={passage} data-answer={answer}>
          {text}
        </mark>
      );
    });

  return (
    <section className="bench-document" aria-label={t('document.title')}>
      <Group className="document-bar" justify="space-between" gap="xs">
        <Text size="sm" c="dimmed">
          {t('document.title')} {row?.item.document}
        </Text>
        {(!shown || marks.missing > 0) && (
          <Text size="sm" c="red" fw={600} className="with-icon">
            <IconAlertTriangle size={16} aria-hidden />
            {shown ? t('document.passageMissing', { count: marks.missing }) : t('document.missing')}
          </Text>
        )}
        <Group gap="xs" fz="xs" aria-hidden>
          <mark data-passage>{t('units.passage')}</mark>
          {answer !== null && <mark data-answer>{t('units.answer')}</mark>}
        </Group>
      </Group>
      <div ref={scrollerRef} className="document-text" role="document" tabIndex={0} lang={language}>
        {title && (
          <Title order={2} fz="1.2rem" mb="xs">
            {marked({ start: 0, end: title.length - 1 })}
          </Title>
        )}
        <p>{marked({ start: title.length, end: content.text.length })}</p>
      </div>
    </section>
  );
}
