import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { campaignKey, taskKey } from '../base/api/query-client';
import { api, type Schemas, unwrap } from '../base/api/client';

export type Campaign = Schemas['Campaign'];
export type Task = Schemas['Task'];
export type Role = Schemas['Role'];

export interface TaskScope {
  campaign: Campaign;
  task: Task;
  /** The path parameters of the task's API routes. */
  path: { campaign: string; task: string };
}

export const CampaignContext = createContext<Campaign | null>(null);
export const TaskContext = createContext<Task | null>(null);

export { campaignKey, taskKey };

export function useCampaigns(): UseQueryResult<Campaign[]> {
  return useQuery({ queryKey: ['campaigns'], queryFn: () => unwrap(api.GET('/api/campaigns')) });
}

export function useCampaignQuery(campaign: string): UseQueryResult<Campaign> {
  return useQuery({
    queryKey: campaignKey(campaign),
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}', { params: { path: { campaign } } })),
    // Phases change with the server's clock, under a page that stays open.
    refetchInterval: 30_000,
  });
}

export function useCampaign(): Campaign {
  const campaign = use(CampaignContext);
  if (!campaign) throw new Error('useCampaign needs a campaign page above it');
  return campaign;
}

export function useTask(): TaskScope {
  const campaign = useCampaign();
  const task = use(TaskContext);
  if (!task) throw new Error('useTask needs a task page or card above it');
  return { campaign, task, path: { campaign: campaign.id, task: task.id } };
}

export const organizes = ({ roles }: { roles: Role[] }): boolean => roles.includes('organizer');

export const isJudged = ({ itemType }: Task): boolean => itemType !== null;

/** Its judgments make verdicts, which can be adjudicated and appealed. Otherwise they are averaged. */
export const hasVerdicts = ({ itemType }: Task): boolean => itemType?.disputable === true;
