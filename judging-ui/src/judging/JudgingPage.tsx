import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useParams } from 'react-router';
import { api, type Schemas, unwrap } from '../base/api/client';
import { keep, recall, recallAfter } from '../base/api/kept';
import { useUser } from '../base/api/session';
import { NotFoundPage, PageHeader, QueryBoundary } from '../base/ui';
import { CampaignContext, hasVerdicts, TaskContext } from '../campaigns/scope';
import { isShutOut, type Role } from './work-sources';
import { keepShell } from './saving/offline-shell';
import { queueFor } from './saving/queues';
import { JudgingScreen } from './screen/JudgingScreen';

export function JudgingPage({ role }: { role: Role }): ReactElement {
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
        if (!task?.itemType || !user || (role === 'adjudicator' && !hasVerdicts(task))) return <NotFoundPage />;
        if (campaign.archived) return <Navigate replace to={`/c/${campaignId}/t/${taskId}`} />;
        const hasRole = task.roles.includes(role);
        if (!hasRole || (role === 'adjudicator' && !task.mayAdjudicate)) {
          const breadcrumbs = [{ label: task.title, to: `/c/${campaignId}/t/${taskId}` }];
          const description = hasRole ? t('campaigns:adjudicate.specialistNeeded') : t(`${role}.notYours`);
          return <PageHeader title={t(`${role}.title`)} description={description} breadcrumbs={breadcrumbs} />;
        }
        const queue = queueFor({ user: user.id, role, campaign: campaignId, task: taskId });
        return (
          <CampaignContext value={campaign}>
            <TaskContext value={task}>
              <JudgingScreen key={`${role}/${campaignId}/${taskId}`} role={role} queue={queue} />
            </TaskContext>
          </CampaignContext>
        );
      }}
    </QueryBoundary>
  );
}
