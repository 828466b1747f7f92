import { Button, Group, Title } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactElement, type RefObject, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState, UnlessArchived } from '../../../base/ui';
import { Answers } from './Answers';
import { CitedDocument } from './CitedDocument';
import classes from './nuggets.module.css';
import type { Sheet } from './queries';

interface Props {
  sheet: Sheet;
  ref: RefObject<HTMLElement | null>;
  onStart: (text: string) => void;
}

/** The words that are selected within an element, on one line. */
function useSelectedText(within: Props['ref']): string {
  const [text, setText] = useState('');
  useEffect(() => {
    function read(): void {
      const selection = getSelection();
      const isInside =
        selection?.rangeCount && within.current?.contains(selection.getRangeAt(0).commonAncestorContainer);
      setText(isInside ? selection.toString().replace(/\s+/g, ' ').trim() : '');
    }
    document.addEventListener('selectionchange', read);
    return () => document.removeEventListener('selectionchange', read);
  }, [within]);
  return text;
}

/** The answers, and below them the cited document that is open. A nugget can start from the words of either. */
export function Reading({ sheet: { question, answers }, ref, onStart }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const [cited, setCited] = useState<string | null>(null);
  const selected = useSelectedText(ref);

  function startFromSelection(): void {
    getSelection()?.removeAllRanges();
    onStart(selected);
  }

  useWindowEvent('keydown', (event) => {
    const isOnControl = event.target instanceof Element && event.target.closest('a, button, input, textarea');
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || !selected || isOnControl) return;
    event.preventDefault();
    startFromSelection();
  });

  return (
    <section ref={ref} className={classes.reading}>
      <Group justify="space-between" gap="xs" className={classes.unselectable}>
        <Title order={3}>{t('reading.answers')}</Title>
        <UnlessArchived>
          <Button size="xs" disabled={!selected} onClick={startFromSelection}>
            {t('reading.fromSelection')}
          </Button>
        </UnlessArchived>
      </Group>
      {answers.length === 0 ? (
        <EmptyState title={t('reading.noAnswer')} description={t('reading.noAnswerHelp')} />
      ) : (
        <Answers
          answers={answers}
          cited={cited}
          onCite={(id) => setCited(id === cited ? null : id)}
          onStart={onStart}
        />
      )}
      {cited !== null && <CitedDocument key={cited} question={question.id} id={cited} onClose={() => setCited(null)} />}
    </section>
  );
}
