import type { RouteObject } from 'react-router';
import { CampaignFrame } from '../campaigns/layouts';
import { BallotPage } from './BallotPage';

export const routes: RouteObject[] = [
  { path: '/c/:campaign/t/:task/vote', Component: CampaignFrame, children: [{ index: true, Component: BallotPage }] },
];
