import { Alert, Grid, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { useTask } from '../campaigns/scope';
import { QueryBoundary } from '../shared/QueryBoundary';
import { FormatCard } from './FormatCard';
import { useRuns } from './queries';
import { RunHistory } from './RunHistory';
import { RunReportCard } from './RunReportCard';
import { UploadCard } from './UploadCard';

export function RunsTab(): ReactElement {
  const { t } = useTranslation('runs');
  const { phase } = useTask().task.timeline;
  const [parameters, setParameters] = useSearchParams();
  const show = (id: string): void => setParameters({ run: id }, { preventScrollReset: true });

  return (
    <QueryBoundary query={useRuns()}>
      {(runs) => {
        const shown = runs.find(({ id }) => id === parameters.get('run'));
        return (
          <Stack gap="lg">
            {phase === 'open' ? (
              <Grid gap="lg">
                <Grid.Col span={{ base: 12, md: 6 }} display="grid">
                  <UploadCard runs={runs} onReceived={show} />
                </Grid.Col>
                <Grid.Col span={{ base: 12, md: 6 }} display="grid">
                  <FormatCard />
                </Grid.Col>
              </Grid>
            ) : (
              <Alert role="note" color="gray">
                {t(phase === 'closed' ? 'closed' : 'notOpen')}
              </Alert>
            )}
            {phase !== 'open' && phase !== 'closed' && <FormatCard />}
            {shown && <RunReportCard key={shown.id} run={shown} />}
            <RunHistory runs={runs} shown={shown} />
          </Stack>
        );
      }}
    </QueryBoundary>
  );
}
