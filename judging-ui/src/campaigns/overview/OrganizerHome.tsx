import { Divider, SimpleGrid, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { ArrowRightIcon, TriangleAlertIcon } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { DateTime, Hint, PageLink, QueryBoundary, Section, Updating } from '../../base/ui';
import { PhaseBadge } from '../badges';
import { taskPath } from '../paths';
import { useCampaign } from '../scope';
import { useOverview } from './queries';
import { Submissions } from './Submissions';
import { Timeline } from './Timeline';

export function OrganizerHome(): ReactElement {
  const { t } = useTranslation('overview');
  return (
    <QueryBoundary query={useOverview({ follows: true })}>
      {(overview) => (
        <>
          {overview.tasks.some(({ updating }) => updating) && <Updating />}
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
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg" style={{ alignItems: 'start' }}>
            <Submissions overview={overview} />
            <Timeline overview={overview} />
          </SimpleGrid>
        </>
      )}
    </QueryBoundary>
  );
}

function TaskStatus({ overview }: { overview: Schemas['TaskOverview'] }): ReactElement {
  const { t } = useTranslation('overview');
  const campaign = useCampaign();
  const { id, title, next, steps, judging, updating } = overview;
  const task = campaign.tasks.find((one) => one.id === id);
  const page = taskPath(campaign.id, id);
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} role="group" aria-label={title}>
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
      <Stack gap={6}>
        {steps.length === 0 && !updating && <Hint>{t('clear')}</Hint>}
        {steps.map((step) => (
          <Step key={step.code} {...step} />
        ))}
      </Stack>
    </SimpleGrid>
  );
}

function Step({ blocking, message, page: to }: Schemas['OrganizerStep']): ReactElement {
  const { t } = useTranslation('overview');
  return (
    <Group gap="xs" wrap="nowrap">
      {blocking ? (
        <TriangleAlertIcon
          size={18}
          role="img"
          aria-label={t('blocking')}
          color="var(--mantine-color-red-text)"
          style={{ flex: 'none' }}
        />
      ) : (
        <ArrowRightIcon size={18} aria-hidden style={{ flex: 'none' }} />
      )}
      <PageLink to={to} size="sm">
        {message}
      </PageLink>
    </Group>
  );
}
