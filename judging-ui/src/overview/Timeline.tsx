import { Timeline as Line, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useCampaign } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { DateTime } from '../shared/DateTime';

export function Timeline(): ReactElement {
  const { t } = useTranslation('overview');
  const { tasks, now, timezone } = useCampaign();
  const events = tasks
    .flatMap(({ id, title, hasCorpus, timeline }) => {
      const dates = [
        ['corpus', hasCorpus ? timeline.corpusAt : null],
        ['questions', timeline.questionsAt],
        ['deadline', timeline.deadline],
      ] as const;
      return dates.flatMap(([event, at]) => (at ? { id, title, event, at, past: at <= now } : []));
    })
    .sort((a, b) => a.at.localeCompare(b.at));
  return (
    <Section title={t('timeline.title')}>
      {events.length === 0 ? (
        <Text c="dimmed">{t('timeline.none')}</Text>
      ) : (
        <Line active={events.filter(({ past }) => past).length - 1} bulletSize={18} lineWidth={2}>
          {events.map(({ id, title, event, at, past }, index) => (
            <Line.Item
              key={`${id} ${event}`}
              mt={index === 0 ? 0 : 'sm'}
              title={t(`timeline.${event}`, { title })}
              bullet={past && <IconCheck size={12} role="img" aria-label={t('timeline.past')} />}
            >
              <Text size="sm">
                <DateTime value={at} timeZone={timezone} />
              </Text>
            </Line.Item>
          ))}
        </Line>
      )}
    </Section>
  );
}
