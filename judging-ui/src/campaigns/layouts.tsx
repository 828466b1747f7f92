import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useParams } from 'react-router';
import { SuspensionBanner } from './schedule/notices';
import { ArchivedContext } from '../base/shared/archived';
import { NotFoundPage, PageHeader, QueryBoundary } from '../base/ui';
import { PhaseBadge, RoleBadges } from './badges';
import { Cards, RegistryContext } from './Cards';
import { campaignPath, taskPath } from './paths';
import { PhaseControls } from './PhaseControls';
import { registry } from './registry';
import { CampaignContext, organizes, TaskContext, useCampaign, useCampaignQuery } from './scope';
import { isOffered } from './slots';
import { TabBar } from './TabBar';

export function CampaignFrame(): ReactElement {
  const { campaign: id = '' } = useParams();
  return (
    <QueryBoundary page query={useCampaignQuery(id)}>
      {(campaign) => (
        <CampaignContext value={campaign}>
          <ArchivedContext value={campaign.archived}>
            <RegistryContext value={registry}>
              <Outlet key={campaign.id} />
            </RegistryContext>
          </ArchivedContext>
        </CampaignContext>
      )}
    </QueryBoundary>
  );
}

export function CampaignLayout(): ReactElement {
  const { t } = useTranslation('campaigns');
  const campaign = useCampaign();
  return (
    <>
      <PageHeader
        title={campaign.title}
        breadcrumbs={[]}
        description={<RoleBadges roles={campaign.roles} team={campaign.team} />}
      />
      <Cards cards={registry.banners} about={campaign} />
      <TabBar
        label={t('tabs.ofCampaign')}
        base={campaignPath(campaign.id)}
        tabs={registry.campaignTabs.filter((tab) => isOffered(tab, campaign))}
      />
      <Outlet />
    </>
  );
}

export function TaskLayout(): ReactElement {
  const { t } = useTranslation('campaigns');
  const campaign = useCampaign();
  const { task: id } = useParams();
  const task = campaign.tasks.find((one) => one.id === id);
  if (!task) return <NotFoundPage />;
  return (
    <TaskContext key={task.id} value={task}>
      <PageHeader
        title={task.title}
        breadcrumbs={[{ label: campaign.title, to: campaignPath(campaign.id) }]}
        description={
          <Group gap="sm">
            <PhaseBadge task={task} />
            <RoleBadges roles={task.roles} team={campaign.team} />
          </Group>
        }
        actions={organizes(task) && !campaign.archived && <PhaseControls />}
      />
      <Cards cards={registry.banners} about={campaign} />
      <SuspensionBanner />
      <TabBar
        label={t('tabs.ofTask')}
        base={taskPath(campaign.id, task.id)}
        tabs={registry.taskTabs.filter((tab) => isOffered(tab, task))}
      />
      <Outlet />
    </TaskContext>
  );
}
