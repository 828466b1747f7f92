import { Card, Group, SimpleGrid, Stack, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DemoNotice } from '../accounts/DemoNotice';
import { useUser } from '../base/api/session';
import { ButtonLink, Details, EmptyState, PageHeader, PageLink, QueryBoundary } from '../base/ui';
import { MyRegistrations } from './people/MyRegistrations';
import { PhaseBadge, RoleBadges } from './badges';
import { campaignPath, taskPath } from './paths';
import { type Campaign, organizes, useCampaigns } from './scope';

export function CampaignListPage(): ReactElement {
  const { t } = useTranslation(['campaigns', 'shared']);
  const user = useUser();
  const query = useCampaigns();
  const mayCreate = user?.isAdmin || (!user?.isDemo && query.data?.some(organizes));
  const create = <ButtonLink to="/new">{t('list.create')}</ButtonLink>;
  return (
    <>
      <PageHeader title={t('shared:home')} actions={mayCreate && create} />
      <DemoNotice />
      <MyRegistrations />
      <QueryBoundary query={query}>
        {(campaigns) =>
          campaigns.length === 0 ? (
            <EmptyState title={t('list.none')} description={t(user?.isAdmin ? 'list.howToCreate' : 'list.howToJoin')} />
          ) : (
            <Campaigns campaigns={campaigns} />
          )
        }
      </QueryBoundary>
    </>
  );
}

function Campaigns({ campaigns }: { campaigns: Campaign[] }): ReactElement {
  const { t } = useTranslation('archive');
  const archived = campaigns.filter((campaign) => campaign.archived);
  return (
    <Stack gap="lg">
      <CampaignGrid campaigns={campaigns.filter((campaign) => !campaign.archived)} />
      {archived.length > 0 && (
        <Details
          open={archived.length === campaigns.length}
          summary={t('list', { number: String(archived.length) })}
          size="md"
          mb="md"
        >
          <CampaignGrid campaigns={archived} />
        </Details>
      )}
    </Stack>
  );
}

function CampaignGrid({ campaigns }: { campaigns: Campaign[] }): ReactElement {
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
      {campaigns.map((campaign) => (
        <CampaignCard key={campaign.id} campaign={campaign} />
      ))}
    </SimpleGrid>
  );
}

function CampaignCard({ campaign }: { campaign: Campaign }): ReactElement {
  return (
    <Card component="article">
      <Title order={2}>
        <PageLink to={campaignPath(campaign.id)} inherit underline="hover">
          {campaign.title}
        </PageLink>
      </Title>
      <RoleBadges roles={campaign.roles} team={campaign.team} />
      <Stack gap="xs" mt="md">
        {campaign.tasks.map((task) => (
          <Group key={task.id} justify="space-between" wrap="nowrap">
            <PageLink to={taskPath(campaign.id, task.id)} underline="hover" miw={0}>
              {task.title}
            </PageLink>
            <PhaseBadge task={task} />
          </Group>
        ))}
      </Stack>
    </Card>
  );
}
