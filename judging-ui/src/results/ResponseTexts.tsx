import { Box, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { useCampaign } from '../campaigns/scope';
import { LabelBadge } from '../kinds/LabelBadge';

const LONG_TEXT = 600;

function LongText({ name, text }: { name?: string; text: string }): ReactElement {
  const body = (
    <Text
      size="sm"
      lang={useCampaign().language}
      maw="90ch"
      style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
    >
      {text}
    </Text>
  );
  if (name === undefined && text.length <= LONG_TEXT) return body;
  return (
    <details>
      <Text component="summary" size="sm" style={{ cursor: 'pointer' }}>
        {name ?? `${text.slice(0, 160)}…`}
      </Text>
      {body}
    </details>
  );
}

interface Props {
  responses: Schemas['JudgedResponse'][];
  grounds?: Schemas['ResponseJudgments'];
}

/** A run's responses to one question where nobody labels them, with the key or the votes behind its score. */
export function ResponseTexts({ responses, grounds }: Props): ReactElement {
  const { t } = useTranslation('results');
  return (
    <Stack gap={6} mt={4}>
      {responses.map(({ rank, answer, extras, verdicts: [verdict] }) => (
        <Group key={rank} align="flex-start" wrap="nowrap" gap="sm">
          {responses.length > 1 && <Text size="sm">{rank}</Text>}
          {verdict?.label && (
            <Box miw={110}>
              <LabelBadge label={verdict.label} />
            </Box>
          )}
          <Box miw={0}>
            <LongText text={answer ?? '—'} />
            {Object.entries(extras ?? {}).map(([name, text]) => (
              <LongText key={name} name={name} text={text} />
            ))}
          </Box>
        </Group>
      ))}
      {grounds && (
        <Stack gap={2} pl="sm" fz="sm" style={{ borderLeft: '2px solid var(--mantine-color-default-border)' }}>
          {responses.some(({ verdicts }) => verdicts.length > 0) && (
            <span>{grounds.key ? t('texts.key', { answers: grounds.key.join(' · ') }) : t('texts.byKey')}</span>
          )}
          {grounds.votes.map(({ judge, against, what }, index) => (
            <span key={index}>
              <b>{against ? t('texts.against', { judge: judge ?? '', run: against }) : judge}</b> · {what}
            </span>
          ))}
          {grounds.votes.length === 0 && responses.every(({ verdicts }) => verdicts.length === 0) && (
            <span>{t('texts.noVote')}</span>
          )}
        </Stack>
      )}
    </Stack>
  );
}
