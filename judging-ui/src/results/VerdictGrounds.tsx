import { Group, Stack, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { useLanguage } from '../base/i18n/language';
import { Hint } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { TaskLabel } from '../kinds/TaskLabel';

function Judgments({ all, scale }: { all: Schemas['ExplainedJudgment'][]; scale?: string }): ReactElement[] {
  const { t } = useTranslation('results');
  const language = useLanguage();
  // A task whose settings no longer ask judges for anything has no form to draw its labels.
  const hasForm = useTask().task.itemType !== null;
  return all.map(({ role, judge, label, says, referred, seconded, detail, comment }, index) => (
    <Group key={index} gap={6} fz="xs">
      <span>{[t(`grounds.roles.${role}`), judge].filter(Boolean).join(' · ')}</span>
      {label === null || !hasForm ? <span>{says[language]}</span> : <TaskLabel label={label} scale={scale} />}
      {referred && <span>{t('grounds.referred')}</span>}
      {seconded && <span>{t('grounds.seconded')}</span>}
      {detail && <span>{detail[language]}</span>}
      {comment && <q style={{ overflowWrap: 'anywhere' }}>{comment}</q>}
    </Group>
  ));
}

export function Grounds({ summary, children }: { summary: string; children?: ReactNode }): ReactElement {
  return (
    <Stack gap={4} pl="sm" mb="xs" style={{ borderLeft: '2px solid var(--mantine-color-default-border)' }}>
      <Hint size="xs">{summary}</Hint>
      {children}
    </Stack>
  );
}

/** Each judge's judgment, and what made a verdict of them. */
export function VerdictGrounds({
  verdict,
  note,
}: {
  verdict: Schemas['ExplainedVerdict'];
  note?: string | null;
}): ReactElement {
  const { t } = useTranslation('results');
  const language = useLanguage();
  const { source, state, reason, against, judgments, borrowedFrom } = verdict;
  const isAlone = source === 'agreement' && judgments.length === 1;
  return (
    <Grounds summary={reason?.[language] ?? t(`grounds.${isAlone ? 'oneJudge' : (source ?? state)}`)}>
      {note && <Hint size="xs">{note}</Hint>}
      {against.length > 0 && (
        <Text size="xs" fw={700}>
          {t('grounds.against', { runs: against.join(', ') })}
        </Text>
      )}
      <Judgments all={judgments} scale={verdict.part?.scale} />
      {borrowedFrom.map(({ text, judgments: lent }, index) => (
        <div key={index}>
          {text && <q>{text}</q>}
          <Judgments all={lent} />
        </div>
      ))}
    </Grounds>
  );
}
