import { Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { campaignKey, type Task, useTask } from '../scope';

type Event = 'corpus' | 'questions' | 'resumption' | 'deadline';

function nextEvent({ timeline, hasCorpus }: Task, now: string): { event: Event; at: string } | undefined {
  const dates: [Event, string | null | undefined][] = [
    ['questions', timeline.questionsAt],
    ['corpus', hasCorpus ? timeline.corpusAt : null],
    ['resumption', timeline.suspension?.until],
    ['deadline', timeline.deadline],
  ];
  return dates
    .flatMap(([event, at]) => (at && at > now ? { event, at } : []))
    .sort((a, b) => a.at.localeCompare(b.at))[0];
}

/** Counts from the server's last reading of its clock: the viewer's own only measures the time since. */
export function Countdown(): ReactElement | null {
  const { t } = useTranslation('schedule');
  const { campaign, task } = useTask();
  const { id, now } = campaign;
  const queryClient = useQueryClient();
  const next = nextEvent(task, now);
  const at = next?.at;
  const [seconds, setSeconds] = useState<number | null>(null);

  useEffect(() => {
    if (!at) return;
    const queryKey = campaignKey(id);
    const readAt = queryClient.getQueryState(queryKey)?.dataUpdatedAt ?? Date.now();
    function tick(): void {
      const left = Math.ceil((Date.parse(at as string) - Date.parse(now) - (Date.now() - readAt)) / 1000);
      setSeconds(Math.max(0, left));
      if (left > 0) return;
      clearInterval(timer);
      void queryClient.invalidateQueries({ queryKey });
    }
    const timer = setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [at, now, id, queryClient]);

  if (!next) return null;
  const left = seconds ?? Math.ceil((Date.parse(next.at) - Date.parse(now)) / 1000);
  const days = Math.floor(left / 86_400);
  const clock = new Date(left * 1000).toISOString().slice(-13, -5);
  return (
    <Text role="timer" fw={600} style={{ fontVariantNumeric: 'tabular-nums' }}>
      {t(`countdown.${next.event}`, { time: days > 0 ? t('countdown.days', { days, clock }) : clock })}
    </Text>
  );
}
