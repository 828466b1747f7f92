import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Fact, Facts, Hint, Section } from '../../base/ui';
import { useFigures } from '../supervision/wording';

interface Props {
  second: Schemas['SecondJudging'];
  isFinished: boolean;
}

export function AuditCard({ second: { model, verdicts, audit }, isFinished }: Props): ReactElement {
  const { t } = useTranslation('second');
  const { count, share } = useFigures();
  const { rate, items, differing } = audit;
  return (
    <Section title={t('audit.title', { model })}>
      <Facts>
        <Fact name={t('audit.verdicts')}>
          {verdicts > 0 ? <Text fw={700}>{count(verdicts)}</Text> : t('audit.noVerdict')}
        </Fact>
        <Fact name={t('audit.rate')}>
          {rate && (
            <Text fw={700}>
              {t('audit.interval', { rate: share(rate.value), low: share(rate.low), high: share(rate.high) })}
            </Text>
          )}
          {rate ? t('audit.basis', { differing, count: items }) : t('audit.none')}
        </Fact>
      </Facts>
      {!isFinished && <Hint>{t('audit.estimate')}</Hint>}
    </Section>
  );
}
