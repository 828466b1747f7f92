import { Stack, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { useLanguage } from '../base/i18n/language';
import { Bullets, DateTime, Hint } from '../base/ui';
import { useScoreFormat } from './ScoreValue';

type Props = Pick<Schemas['TaskResults'], 'changes' | 'withdrawn' | 'ruleChanges' | 'measures' | 'modelUse'>;
type RunChange = Schemas['PublicationChanges']['runs'][number];

/** What moved since the previous publication, and what was changed in the task since its questions came out. */
export function TaskHistory({ changes, withdrawn, ruleChanges, measures, modelUse }: Props): ReactElement {
  const { t } = useTranslation(['results', 'runs']);
  const language = useLanguage();
  const format = useScoreFormat();
  const figure = (value: number | null): string => (value === null ? t('notAvailable') : format(value));
  const place = ({ rank, standing }: NonNullable<RunChange['before']>): string =>
    rank === null ? t(`runs:status.${standing}`) : t('changes.rank', { rank });

  function moveOf({ measure, unit, before, after }: RunChange['scores'][number]): string {
    const title = measures.find(({ name }) => name === measure)?.title[language] ?? measure;
    return `${title} (${t(`units.${unit}`).toLowerCase()}) ${figure(before)} → ${figure(after)}`;
  }

  function runLine({ name, team, before, after, scores }: RunChange): ReactElement {
    const places = [...new Set([before, after].flatMap((one) => (one ? place(one) : [])))].join(' → ');
    const parts = after
      ? [...(before ? [] : [t('changes.added')]), places, ...scores.map(moveOf)]
      : [t('changes.removed')];
    return (
      <>
        <b>{name}</b> ({team}) · {parts.join(' · ')}
      </>
    );
  }

  const moves = changes && [
    changes.verdicts === 0 ? t('changes.noVerdict') : t('changes.verdicts', { count: changes.verdicts }),
    ...(changes.runs.length === 0 ? [t('changes.noRun')] : changes.runs.map(runLine)),
  ];
  const withdrawals = withdrawn.map(({ id, reason }) => (
    <>
      <b>{id}</b> · {reason}
    </>
  ));
  const rules = ruleChanges.map(({ changedAt, message }) => (
    <>
      {message} · <DateTime value={changedAt} />
    </>
  ));
  return (
    <>
      {modelUse.map((sentence) => (
        <Hint maw="95ch" key={sentence}>
          {sentence}
        </Hint>
      ))}
      {moves && <Part title={t('changes.title', { number: changes.since })} items={moves} />}
      <Part title={t('changes.withdrawn')} items={withdrawals} />
      <Part title={t('changes.rules')} items={rules} />
    </>
  );
}

function Part({ title, items }: { title: string; items: ReactNode[] }): ReactElement | null {
  if (items.length === 0) return null;
  return (
    <Stack gap={4}>
      <Title order={3} fz="sm" ff="text">
        {title}
      </Title>
      <Bullets items={items} />
    </Stack>
  );
}
