import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { api, type Schemas, unwrap } from '../api/client';
import { keep, recall, recallAfter } from '../api/kept';
import { useUser } from '../api/session';
import { CampaignContext, hasVerdicts, TaskContext } from '../campaigns/scope';
import { NotFoundPage } from '../shared/NotFoundPage';
import { PageHeader } from '../shared/PageHeader';
import { QueryBoundary } from '../shared/QueryBoundary';
import { type Desk, isShutOut } from './desks';
import { keepShell } from './saving/offline-shell';
import { queueFor } from './saving/queues';
import { DeskScreen } from './screen/DeskScreen';

export function DeskPage({ desk }: { desk: Desk }): ReactElement {
  const { t } = useTranslation(['judging', 'campaigns']);
  const { campaign: campaignId = '', task: taskId = '' } = useParams();
  const user = useUser();
  const query = useQuery({
    queryKey: ['judging', 'campaign', campaignId],
    queryFn: () =>
      unwrap(api.GET('/api/campaigns/{campaign}', { params: { path: { campaign: campaignId } } })).catch(
        (error: unknown) => recallAfter<Schemas['Campaign']>(error, `campaign ${campaignId}`),
      ),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  useEffect(keepShell, []);
  useEffect(() => {
    if (!user || !query.data) return;
    keep('user', user);
    keep(`campaign ${query.data.id}`, query.data);
  }, [user, query.data]);

  // This tab was at work in the campaign, so its owner was a member.
  if (isShutOut(query.error) && recall(`campaign ${campaignId}`) !== null) {
    return <PageHeader title={t('removed.title')} description={t('removed.text')} />;
  }
  return (
    <QueryBoundary query={query} page>
      {(campaign) => {
        const task = campaign.tasks.find(({ id }) => id === taskId);
        if (!task?.itemType || !user || (desk.role === 'adjudicator' && !hasVerdicts(task))) return <NotFoundPage />;
        const hasRole = task.roles.includes(desk.role);
        if (!hasRole || (desk.role === 'adjudicator' && !task.mayAdjudicate)) {
          const breadcrumbs = [{ label: task.title, to: `/c/${campaignId}/t/${taskId}` }];
          const description = hasRole ? t('campaigns:adjudicate.specialistNeeded') : t(`${desk.role}.notYours`);
          return <PageHeader title={t(`${desk.role}.title`)} description={description} breadcrumbs={breadcrumbs} />;
        }
        const queue = queueFor(user.id, desk, { campaign: campaignId, task: taskId });
        return (
          <CampaignContext value={campaign}>
            <TaskContext value={task}>
              <DeskScreen key={`${desk.role}/${campaignId}/${taskId}`} desk={desk} queue={queue} />
            </TaskContext>
          </CampaignContext>
        );
      }}
    </QueryBoundary>
  );
}
