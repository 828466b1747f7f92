import { Divider, Grid, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { IconAlertTriangle, IconArrowRight } from '@tabler/icons-react';
import { Fragment, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { DateTime, Hint, PageLink, QueryBoundary, Section } from '../../base/ui';
import { PhaseBadge } from '../badges';
import { taskPath } from '../paths';
import { useCampaign } from '../scope';
import { useOverview } from './queries';
import { Submissions } from './Submissions';
import { Timeline } from './Timeline';

export function OrganizerHome(): ReactElement {
  const { t } = useTranslation('overview');
  return (
    <QueryBoundary query={useOverview()}>
      {(overview) => (
        <>
          <Section title={t('title')}>
            {overview.steps.map((step) => (
              <Step key={step.code} {...step} />
            ))}
            {overview.tasks.map((task) => (
              <Fragment key={task.id}>
                <Divider />
                <TaskStatus overview={task} />
              </Fragment>
            ))}
          </Section>
          <Grid gap="lg">
            <Grid.Col span={{ base: 12, md: 6 }}>
              <Submissions overview={overview} />
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 6 }}>
              <Timeline overview={overview} />
            </Grid.Col>
          </Grid>
        </>
      )}
    </QueryBoundary>
  );
}

function TaskStatus({ overview }: { overview: Schemas['TaskOverview'] }): ReactElement {
  const { t } = useTranslation('overview');
  const campaign = useCampaign();
  const { id, title, next, steps, judging } = overview;
  const task = campaign.tasks.find((one) => one.id === id);
  const page = taskPath(campaign.id, id);
  return (
    <Grid gap="md" role="group" aria-label={title}>
      <Grid.Col span={{ base: 12, sm: 6 }}>
        <Stack gap={6}>
          <Group gap="sm">
            <Title order={3}>
              <PageLink to={page} inherit underline="hover">
                {title}
              </PageLink>
            </Title>
            {task && <PhaseBadge task={task} />}
          </Group>
          <Text size="sm">
            {t(`next.${next?.event ?? 'nothing'}`)}
            {next?.at && (
              <>
                {', '}
                <DateTime value={next.at} timeZone={campaign.timezone} />
              </>
            )}
          </Text>
          {judging.items > 0 && (
            <>
              <PageLink to={`${page}/judging`} size="sm">
                {t('judging', judging)}
              </PageLink>
              <Progress aria-hidden color="teal" value={(100 * judging.settled) / judging.items} />
            </>
          )}
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, sm: 6 }}>
        <Stack gap={6}>
          {steps.length === 0 && <Hint>{t('clear')}</Hint>}
          {steps.map((step) => (
            <Step key={step.code} {...step} />
          ))}
        </Stack>
      </Grid.Col>
    </Grid>
  );
}

function Step({ blocking, message, page: to }: Schemas['OrganizerStep']): ReactElement {
  const { t } = useTranslation('overview');
  return (
    <Group gap="xs" wrap="nowrap">
      {blocking ? (
        <IconAlertTriangle
          size={18}
          role="img"
          aria-label={t('blocking')}
          color="var(--mantine-color-red-text)"
          style={{ flex: 'none' }}
        />
      ) : (
        <IconArrowRight size={18} aria-hidden style={{ flex: 'none' }} />
      )}
      <PageLink to={to} size="sm">
        {message}
      </PageLink>
    </Group>
  );
}
