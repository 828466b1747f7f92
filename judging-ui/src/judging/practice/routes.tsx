import type { RouteObject } from 'react-router';
import { CampaignFrame } from '../../campaigns/layouts';
import { PracticePage } from './PracticePage';

export const routes: RouteObject[] = [
  {
    path: '/c/:campaign/t/:task/practice',
    Component: CampaignFrame,
    children: [{ index: true, Component: PracticePage }],
  },
];
