import { Timeline as Line, Text } from '@mantine/core';
import { CheckIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { DateTime, Section } from '../../base/ui';
import { useCampaign } from '../scope';

export function Timeline({ overview }: { overview: Schemas['CampaignOverview'] }): ReactElement {
  const { t } = useTranslation('overview');
  const { tasks, now, timezone } = useCampaign();
  const scheduled = tasks.flatMap(({ id, title, hasCorpus, timeline }) => {
    const dates = [
      ['corpus', hasCorpus ? timeline.corpusAt : null],
      ['questions', timeline.questionsAt],
      ['deadline', timeline.deadline],
    ] as const;
    return dates.flatMap(([event, at]) =>
      at ? { key: `${id} ${event}`, title: t(`timeline.${event}`, { title }), at } : [],
    );
  });
  // An extension for all teams is already in the task's deadline.
  const extended = overview.tasks.flatMap(({ id, title, extensions }) =>
    extensions.flatMap(({ team, deadline: at }) =>
      team === null ? [] : { key: `${id} extension ${team}`, title: t('timeline.extension', { title, team }), at },
    ),
  );
  const events = [...scheduled, ...extended]
    .map((event) => ({ ...event, past: event.at <= now }))
    .sort((a, b) => a.at.localeCompare(b.at));
  return (
    <Section title={t('timeline.title')}>
      {events.length === 0 ? (
        <Text c="dimmed">{t('timeline.none')}</Text>
      ) : (
        <Line active={events.filter(({ past }) => past).length - 1} bulletSize={18} lineWidth={2}>
          {events.map(({ key, title, at, past }, index) => (
            <Line.Item
              key={key}
              mt={index === 0 ? 0 : 'sm'}
              title={title}
              bullet={past && <CheckIcon size={12} role="img" aria-label={t('timeline.past')} />}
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
