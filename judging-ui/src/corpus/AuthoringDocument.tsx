import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type KeyboardEvent, type ReactElement, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../campaigns/scope';
import type { Span } from '../judging/logic/highlight';
import { search, unaccentedText } from '../judging/logic/search';
import type { ListedQuestion } from '../questions/queries';
import { QuestionDialog } from '../questions/QuestionDialog';
import { DocumentReader } from './DocumentReader';
import type { CorpusDocument } from './queries';
import { selectedIn, sourceAt } from './spans';

interface Props {
  document: CorpusDocument;
  /** The question that the organizer came to check. */
  question?: ListedQuestion;
}

/** A document in which to choose an answer, by selecting it or by typing it, and to write its question. */
export function AuthoringDocument({ document, question }: Props): ReactElement {
  const { t } = useTranslation('corpus');
  const { language } = useTask().campaign;
  const textRef = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [{ typed, answer }, setChoice] = useState<{ typed: string; answer?: Span }>({ typed: '' });
  const [writing, setWriting] = useState<'new' | 'existing' | null>(null);
  const content = useMemo(() => unaccentedText(document.text), [document.text]);
  const matches = useMemo(() => search(content, typed), [content, typed]);
  const source = question?.source;
  const place = matches.findIndex(({ start }) => start === answer?.start);

  useWindowEvent('mouseup', () => {
    const span = textRef.current && !writing && selectedIn(textRef.current);
    if (!span) return;
    getSelection()?.removeAllRanges();
    setChoice({ typed: document.text.slice(span.start, span.end).replace(/\s+/g, ' '), answer: span });
    field.current?.focus({ preventScroll: true });
  });

  function onKey(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || matches.length === 0) return;
    event.preventDefault();
    setChoice({ typed, answer: matches.at((place + by) % matches.length) });
  }

  return (
    <Stack gap="xs">
      <DocumentReader document={document} language={language} answer={answer} textRef={textRef} source={source} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setWriting('new');
        }}
      >
        <Group gap="xs" align="flex-end">
          <TextInput
            ref={field}
            flex="1 1 100%"
            autoComplete="off"
            label={t('author.answer')}
            description={t('author.how')}
            value={typed}
            rightSectionWidth={90}
            rightSection={
              <Text size="xs" c="dimmed" role="status">
                {place >= 0 && t('author.place', { place: place + 1, total: matches.length })}
                {typed.trim() && !answer && t('author.absent')}
              </Text>
            }
            onChange={({ currentTarget: { value } }) => setChoice({ typed: value, answer: search(content, value)[0] })}
            onKeyDown={onKey}
          />
          <Button type="submit" disabled={!answer}>
            {t('author.write')}
          </Button>
          {question && (
            <Button variant="default" disabled={!answer} onClick={() => setWriting('existing')}>
              {t('author.attach', { id: question.id })}
            </Button>
          )}
        </Group>
      </form>
      {writing && answer && (
        <QuestionDialog
          question={writing === 'existing' ? question : undefined}
          source={sourceAt(document, answer)}
          onClose={() => setWriting(null)}
        />
      )}
    </Stack>
  );
}
