import { Stack, Text } from '@mantine/core';
import { type ReactElement, type RefObject, useLayoutEffect, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '../../../src/evaluation/language';
import { Hint } from '../base/ui';
import type { Span } from '../judging/logic/highlight';
import classes from './corpus.module.css';
import { marked } from './marked';
import type { CorpusDocument, Source } from './queries';
import { spanOf } from './spans';

interface Props {
  document: CorpusDocument;
  language: Language;
  /** Marked if it is in this document, until an answer is chosen. */
  source?: Source;
  answer?: Span;
  /** The element that holds the document's text, and nothing else. */
  textRef?: RefObject<HTMLDivElement | null>;
}

export function DocumentReader({ document, language, source, answer, textRef }: Props): ReactElement {
  const { t } = useTranslation('corpus');
  const { id, title, text, marks } = document;
  const scroller = useRef<HTMLDivElement>(null);
  const words = marks?.text ?? [];
  const sourceSpan = useMemo(() => (source?.document === id ? spanOf(text, source) : undefined), [source, id, text]);
  const shown = answer ?? sourceSpan;

  const start = (shown ?? words[0])?.start;
  useLayoutEffect(() => {
    const pane = scroller.current;
    const mark = pane?.querySelector<HTMLElement>('[data-answer]') ?? pane?.querySelector<HTMLElement>('div > mark');
    if (!pane || !mark) return;
    const top = mark.offsetTop - pane.scrollTop;
    if (top < 0 || top > pane.clientHeight - 20) pane.scrollTo(0, mark.offsetTop - pane.clientHeight / 4);
  }, [start]);

  return (
    <Stack gap={4}>
      <Hint>{t('document', { id })}</Hint>
      {source && sourceSpan === null && (
        <Text size="sm" c="red" fw={600}>
          {t('sourceMoved', { answer: source.answer })}
        </Text>
      )}
      <div ref={scroller} className={classes.text} role="document" tabIndex={0} lang={language}>
        {title && (
          <Text inherit fw={700} mb={4}>
            {marked(title, { query: marks?.title ?? [] })}
          </Text>
        )}
        <div ref={textRef}>{marked(text, { query: words, answer: shown ? [shown] : [] })}</div>
      </div>
    </Stack>
  );
}
