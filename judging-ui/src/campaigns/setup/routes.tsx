import type { RouteObject } from 'react-router';
import { CampaignFrame } from '../layouts';
import { GuideLayout, GuideStep, GuideSummary } from './guide';
import { NewCampaignPage } from './NewCampaignPage';

export const routes: RouteObject[] = [
  { path: '/new', Component: NewCampaignPage },
  {
    path: '/c/:campaign/setup',
    Component: CampaignFrame,
    children: [
      {
        Component: GuideLayout,
        children: [
          { index: true, Component: GuideSummary },
          { path: ':task/:step', Component: GuideStep },
        ],
      },
    ],
  },
];
