import { Card, Grid, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState, Markdown, PageLink } from '../base/ui';
import { SuspensionBanner } from './schedule/notices';
import { PhaseBadge } from './badges';
import { Cards } from './Cards';
import { taskPath } from './paths';
import { registry } from './registry';
import { TaskContext, useCampaign, useTask } from './scope';
import { isOffered } from './slots';
import { TaskDates } from './TaskDates';

export function CampaignOverview(): ReactElement {
  const { t } = useTranslation('campaigns');
  const campaign = useCampaign();
  return (
    <Stack gap="lg">
      {campaign.description && <Markdown lang={campaign.language}>{campaign.description}</Markdown>}
      {campaign.tasks.length === 0 && <EmptyState title={t('noTask.title')} description={t('noTask.description')} />}
      <Cards cards={registry.campaignCards.filter(({ order }) => order < 0)} about={campaign} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        {campaign.tasks.map((task) => (
          <TaskContext key={task.id} value={task}>
            <TaskCard />
          </TaskContext>
        ))}
      </SimpleGrid>
      <Cards cards={registry.campaignCards.filter(({ order }) => order >= 0)} about={campaign} />
    </Stack>
  );
}

function TaskCard(): ReactElement {
  const { t } = useTranslation('campaigns');
  const { campaign, task } = useTask();
  const to = taskPath(campaign.id, task.id);
  return (
    <Card component="article" aria-label={task.title}>
      <Stack h="100%">
        <Group justify="space-between" wrap="nowrap">
          <Title order={2} miw={0}>
            <PageLink to={to} inherit underline="hover">
              {task.title}
            </PageLink>
          </Title>
          <PhaseBadge task={task} />
        </Group>
        <SuspensionBanner />
        <TaskActions />
        <TaskDates />
        <PageLink to={to} size="sm" mt="auto">
          {t('toTask')}
        </PageLink>
      </Stack>
    </Card>
  );
}

function TaskActions(): ReactElement {
  const { t } = useTranslation('campaigns');
  const { campaign, task } = useTask();
  const actions = registry.taskActions.filter(
    (action) => isOffered(action, task) && (action.onlyReads || !campaign.archived),
  );
  return (
    <Group gap="xs" mih={36}>
      {actions.map((action, index) => (
        <action.Component key={registry.taskActions.indexOf(action)} variant={index === 0 ? 'filled' : 'default'} />
      ))}
      {actions.length === 0 && <Text c="dimmed">{t('nothingToDo')}</Text>}
    </Group>
  );
}

export function TaskOverview(): ReactElement {
  const { task } = useTask();
  return (
    <Stack gap="lg">
      <TaskActions />
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 8 }} order={2}>
          <Stack gap="lg">
            <Cards cards={registry.taskCards} about={task} />
          </Stack>
        </Grid.Col>
        {/* In one column, the deadline and the downloads must not sink below the guidelines. */}
        <Grid.Col span={{ base: 12, md: 4 }} order={{ base: 1, md: 3 }}>
          <Stack gap="lg">
            <Cards cards={registry.taskSideCards} about={task} />
          </Stack>
        </Grid.Col>
      </Grid>
    </Stack>
  );
}
