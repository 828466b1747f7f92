import { List, Stack, Text, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { useLanguage } from '../base/i18n/language';
import { DateTime } from '../base/ui';
import { useScoreFormat } from './ScoreValue';

type Props = Pick<Schemas['TaskResults'], 'changes' | 'withdrawn' | 'ruleChanges' | 'measures'>;
type RunChange = Schemas['PublicationChanges']['runs'][number];

/** What moved since the previous publication, and what was changed in the task since its questions came out. */
export function TaskHistory({ changes, withdrawn, ruleChanges, measures }: Props): ReactElement {
  const { t } = useTranslation('results');
  return (
    <>
      {changes && (
        <Part title={t('changes.title', { number: changes.since })}>
          <List.Item>
            {changes.verdicts === 0 ? t('changes.noVerdict') : t('changes.verdicts', { count: changes.verdicts })}
          </List.Item>
          {changes.runs.length === 0 && <List.Item>{t('changes.noRun')}</List.Item>}
          {changes.runs.map((run) => (
            <RunLine key={run.id} run={run} measures={measures} />
          ))}
        </Part>
      )}
      {withdrawn.length > 0 && (
        <Part title={t('changes.withdrawn')}>
          {withdrawn.map(({ id, reason }) => (
            <List.Item key={id}>
              <b>{id}</b> · {reason}
            </List.Item>
          ))}
        </Part>
      )}
      {ruleChanges.length > 0 && (
        <Part title={t('changes.rules')}>
          {ruleChanges.map(({ changedAt, rule, message }) => (
            <List.Item key={changedAt + rule}>
              {message} · <DateTime value={changedAt} />
            </List.Item>
          ))}
        </Part>
      )}
    </>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap={4}>
      <Title order={3} fz="sm" ff="text">
        {title}
      </Title>
      <List size="sm">{children}</List>
    </Stack>
  );
}

function RunLine({
  run: { name, team, before, after, scores },
  measures,
}: { run: RunChange } & Pick<Props, 'measures'>): ReactElement {
  const { t } = useTranslation('results');
  const language = useLanguage();
  const format = useScoreFormat();
  const figure = (value: number | null): string => (value === null ? t('notAvailable') : format(value));
  const place = ({ rank, standing }: NonNullable<RunChange['before']>): string =>
    rank === null ? t(`standing.${standing}`) : t('changes.rank', { rank });
  const places = [...new Set([before, after].flatMap((one) => (one ? place(one) : [])))].join(' → ');
  const moves = scores.map(
    (one) =>
      `${measures.find((measure) => measure.name === one.measure)?.title[language] ?? one.measure} (${t(`units.${one.unit}`).toLowerCase()}) ${figure(one.before)} → ${figure(one.after)}`,
  );
  const parts = after ? [...(before ? [] : [t('changes.added')]), places, ...moves] : [t('changes.removed')];
  return (
    <List.Item>
      <Text span inherit fw={700}>
        {name}
      </Text>{' '}
      ({team}) · {parts.join(' · ')}
    </List.Item>
  );
}
