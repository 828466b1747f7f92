import { Alert, Stack, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, QueryBoundary, Section, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { MODELS, type Report, useModels } from '../queries';
import { AgreementTable } from './AgreementTable';
import { Leanings } from './Leanings';
import { Matrices } from './Matrices';
import { ScoreTable } from './ScoreTable';

export function ReportCard(): ReactElement | null {
  const { t } = useTranslation('models');
  const { path } = useTask();
  const models = useModels().data ?? [];
  const enabled = models.length > 0;
  const query = useGet(`${MODELS}/report`, { path }, { enabled, refetchOnWindowFocus: false });
  if (!enabled) return null;
  return (
    <Section title={t('report.title')}>
      <QueryBoundary query={query}>{(report) => <Parts report={report} />}</QueryBoundary>
    </Section>
  );
}

function Parts({ report }: { report: Report }): ReactElement {
  const { t } = useTranslation('models');
  const models = report.models.filter(({ agreement }) => agreement.length > 0);
  if (models.length === 0) return <Hint>{t('report.nothing')}</Hint>;
  const used = models.filter(({ inUse }) => inUse).map(({ model }) => model);
  return (
    <Stack gap="xl">
      <Part title={t('agreement.title')} help={t('agreement.help')}>
        {used.length > 0 && <Alert role="note">{t('agreement.inUse', { models: used.join(', ') })}</Alert>}
        <AgreementTable report={{ ...report, models }} />
      </Part>
      <Part title={t('matrix.title')} help={t('matrix.help')}>
        <Matrices models={models} />
      </Part>
      {models.some(({ scores }) => scores.length > 0) && (
        <>
          <Part title={t('scores.title')} help={t('scores.help')}>
            <ScoreTable models={models} />
          </Part>
          <Part title={t('leans.title')} help={t('leans.help')}>
            {models.map((card) => (
              <Leanings key={card.id} card={card} />
            ))}
          </Part>
        </>
      )}
    </Stack>
  );
}

function Part({ title, help, children }: { title: string; help: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap="xs">
      <Title order={3}>{title}</Title>
      <Hint maw="95ch">{help}</Hint>
      {children}
    </Stack>
  );
}
