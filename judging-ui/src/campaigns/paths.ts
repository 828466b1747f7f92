export const campaignPath = (campaign: string): string => `/c/${encodeURIComponent(campaign)}`;

export const taskPath = (campaign: string, task: string): string =>
  `${campaignPath(campaign)}/t/${encodeURIComponent(task)}`;

/** For download links, which do not go through the API client. */
export const campaignApiPath = (campaign: string): string => `/api/campaigns/${encodeURIComponent(campaign)}`;

export const taskApiPath = (campaign: string, task: string): string =>
  `${campaignApiPath(campaign)}/tasks/${encodeURIComponent(task)}`;
