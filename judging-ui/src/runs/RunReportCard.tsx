import { Alert, Box, Code, Loader, Title } from '@mantine/core';
import { type ReactElement, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Fact, Facts } from '../campaigns/Facts';
import { useTask } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { DateTime } from '../shared/DateTime';
import { QueryBoundary } from '../shared/QueryBoundary';
import { ProblemTable } from './ProblemTable';
import { type Run, useRunReport } from './queries';
import { STATUS_COLORS } from './StatusBadge';

export function RunReportCard({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign } = useTask();
  const { status, file } = run;
  const card = useRef<HTMLDivElement>(null);
  // The card opens away from the button that asked for it.
  useEffect(() => {
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView();
  }, []);

  return (
    <Box ref={card} tabIndex={-1} style={{ outline: 'none', scrollMarginTop: 16 }}>
      <Section title={t('report.title', { name: run.name })}>
        <Alert
          role="status"
          color={STATUS_COLORS[status]}
          title={t(`status.${status}`)}
          icon={status === 'checking' && <Loader size="xs" />}
        >
          {t(`report.${status}`)}
        </Alert>
        {run.errors + run.warnings > 0 && <Problems run={run} />}
        <Title order={3}>{t('report.receipt')}</Title>
        <Facts>
          <Fact name={t('team')}>{run.team}</Fact>
          <Fact name={t(run.imported ? 'report.imported' : 'received')}>
            <DateTime value={run.receivedAt} timeZone={campaign.timezone} seconds />
          </Fact>
          <Fact name={t('report.file')}>{t('report.fileSize', { name: file.name, count: file.size })}</Fact>
          <Fact name="SHA-256">
            <Code style={{ overflowWrap: 'anywhere' }}>{file.sha256}</Code>
          </Fact>
        </Facts>
      </Section>
    </Box>
  );
}

function Problems({ run }: { run: Run }): ReactElement {
  return (
    <QueryBoundary query={useRunReport(run)}>{({ problems }) => <ProblemTable problems={problems} />}</QueryBoundary>
  );
}
