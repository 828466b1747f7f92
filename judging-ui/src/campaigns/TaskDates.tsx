import { Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DateTime, Fact, Facts } from '../base/ui';
import { Countdown } from './schedule/Countdown';
import { ExtensionNote } from './schedule/notices';
import { useTask } from './scope';

export function TaskDates(): ReactElement {
  const { t } = useTranslation('campaigns');
  const { campaign, task } = useTask();
  const { phase, corpusAt, questionsAt, deadline } = task.timeline;
  const date = (value: string | null, otherwise: string): ReactNode =>
    value ? <DateTime value={value} timeZone={campaign.timezone} /> : otherwise;
  const unreleased = t(phase === 'closed' ? 'dates.unreleased' : 'dates.unset');

  if (phase === 'draft') return <Text size="sm">{t('draft')}</Text>;
  return (
    <>
      <Countdown />
      <Facts>
        {task.hasCorpus && <Fact name={t('dates.corpus')}>{date(corpusAt, unreleased)}</Fact>}
        <Fact name={t('dates.questions')}>{date(questionsAt, unreleased)}</Fact>
        <Fact name={t('dates.deadline')}>
          {date(deadline, t('dates.noDeadline'))}
          <ExtensionNote />
        </Fact>
      </Facts>
    </>
  );
}
