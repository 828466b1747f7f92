import { ActionIcon, Text, UnstyledButton } from '@mantine/core';
import { PlusIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../../../campaigns/scope';
import classes from './nuggets.module.css';
import type { Sheet } from './queries';

interface Props {
  answers: Sheet['answers'];
  /** The id of the document that is open. */
  cited: string | null;
  onCite: (id: string) => void;
  onStart: (text: string) => void;
}

function stepThrough(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  const lines = [...event.currentTarget.querySelectorAll('[data-sentence]')];
  const at = lines.findIndex((line) => line.contains(document.activeElement));
  event.preventDefault();
  lines[at + by]?.querySelector('button')?.focus();
}

/** A sentence a line. Only one line is in the order of the Tab key, and the arrows choose it. */
export function Answers({ answers, cited, onCite, onStart }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const { language } = useTask().campaign;
  const [current, setCurrent] = useState('0 0');

  function line({ text, citations }: Sheet['answers'][number][number], key: string): ReactElement {
    const tabIndex = key === current ? 0 : -1;
    return (
      <div key={key} className={classes.sentence} data-sentence onFocus={() => setCurrent(key)}>
        <ActionIcon
          variant="subtle"
          size="sm"
          tabIndex={tabIndex}
          aria-label={t('reading.start', { text })}
          onClick={() => onStart(text)}
        >
          <PlusIcon size={14} aria-hidden />
        </ActionIcon>
        <div lang={language}>
          {text}{' '}
          {citations.map((id) => (
            <UnstyledButton
              key={id}
              className={classes.citation}
              tabIndex={tabIndex}
              aria-label={t('reading.open', { id })}
              aria-pressed={id === cited}
              onClick={() => onCite(id)}
            >
              {id}
            </UnstyledButton>
          ))}
        </div>
      </div>
    );
  }

  return (
    <div className={classes.pane} role="group" aria-label={t('reading.answers')} onKeyDown={stepThrough}>
      {answers.map((sentences, answer) => (
        <div key={answer} className={classes.answer}>
          <Text size="xs" fw={700} c="dimmed" className={classes.unselectable}>
            {t('reading.answer', { number: answer + 1, total: answers.length })}
          </Text>
          {sentences.map((sentence, place) => line(sentence, `${answer} ${place}`))}
        </div>
      ))}
    </div>
  );
}
