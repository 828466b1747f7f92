import { Box, Stack } from '@mantine/core';
import { type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../../base/api/client';
import { Hint } from '../../../base/ui';
import { useCampaign } from '../../../campaigns/scope';
import corpusClasses from '../../../corpus/corpus.module.css';
import { marked } from '../../../corpus/marked';
import { highlight, searchable } from '../../../judging/logic/highlight';
import { useShortcuts } from '../../../judging/adjudication/use-shortcuts';

interface Props {
  document: Schemas['Document'];
  passages: readonly string[];
  answer: string | null;
}

/** A whole document, scrolled to an item's passage. */
export function ItemDocument({ document, passages, answer }: Props): ReactElement {
  const { language } = useCampaign();
  const { t } = useTranslation('qa');
  const scroller = useRef<HTMLDivElement>(null);
  const text = document.title ? `${document.title}\n\n${document.text}` : document.text;
  const content = useMemo(() => searchable(text), [text]);
  const marks = highlight(content, passages, answer, language);

  const highlighted = JSON.stringify(marks);
  useLayoutEffect(() => {
    const pane = scroller.current;
    const mark = pane?.querySelector<HTMLElement>('[data-passage="true"]') ?? pane?.querySelector('mark');
    pane?.scrollTo(0, (mark?.offsetTop ?? 0) - pane.clientHeight / 4);
  }, [text, highlighted]);
  const scroll = (by: number) => (): void => scroller.current?.scrollBy(0, by * scroller.current.clientHeight * 0.8);
  useShortcuts({ PageDown: scroll(1), PageUp: scroll(-1) });

  return (
    <Stack gap={4} className={corpusClasses.marks}>
      <Hint>
        {t('document.title')} {document.id}
      </Hint>
      {marks.missing > 0 && (
        <Hint c="red" fw={600}>
          {t('document.passageMissing', { count: marks.missing })}
        </Hint>
      )}
      <Box
        ref={scroller}
        className={corpusClasses.text}
        mah="max(18rem, 100dvh - 23rem)"
        role="document"
        tabIndex={0}
        lang={language}
      >
        {marked(text, { passage: marks.passages, answer: marks.answers })}
      </Box>
    </Stack>
  );
}
