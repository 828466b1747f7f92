import { campaignPath } from '../paths';

export const STEPS = ['rules', 'corpus', 'questions', 'guidelines', 'schedule'] as const;
export type Step = (typeof STEPS)[number];

export const summaryPath = (campaign: string): string => `${campaignPath(campaign)}/setup`;

export const stepPath = (campaign: string, task: string, step: Step): string =>
  `${summaryPath(campaign)}/${encodeURIComponent(task)}/${step}`;
