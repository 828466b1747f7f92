import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { api, unwrap } from '../api/client';
import { useUser } from '../api/session';
import { NotFoundPage } from '../shared/NotFoundPage';
import { PageHeader } from '../shared/PageHeader';
import { QueryBoundary } from '../shared/QueryBoundary';
import type { Desk } from './desks';
import { queueFor } from './saving/queues';
import { DeskScreen } from './screen/DeskScreen';

export function DeskPage({ desk }: { desk: Desk }): ReactElement {
  const { t } = useTranslation('judging');
  const { campaign: campaignId = '', task: taskId = '' } = useParams();
  const user = useUser();
  const query = useQuery({
    queryKey: ['judging', 'campaign', campaignId],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}', { params: { path: { campaign: campaignId } } })),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });

  return (
    <QueryBoundary query={query} page>
      {(campaign) => {
        const task = campaign.tasks.find(({ id }) => id === taskId);
        if (!task || !user) return <NotFoundPage />;
        if (!task.roles.includes(desk.role)) {
          const breadcrumbs = [{ label: task.title, to: `/c/${campaignId}/t/${taskId}` }];
          const description = t(`${desk.role}.notYours`);
          return <PageHeader title={t(`${desk.role}.title`)} description={description} breadcrumbs={breadcrumbs} />;
        }
        const queue = queueFor(user.id, desk, { campaign: campaignId, task: taskId });
        return <DeskScreen key={`${desk.role}/${campaignId}/${taskId}`} {...{ desk, campaign, task, queue }} />;
      }}
    </QueryBoundary>
  );
}
