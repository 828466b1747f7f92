import type { RouteObject } from 'react-router';
import { CampaignFrame } from '../campaigns/layouts';
import { JudgingPage } from './JudgingPage';
import { PracticePage } from './practice/PracticePage';

export const routes: RouteObject[] = [
  { path: '/c/:campaign/t/:task/judge', element: <JudgingPage role="judge" /> },
  { path: '/c/:campaign/t/:task/adjudicate', element: <JudgingPage role="adjudicator" /> },
  { Component: CampaignFrame, children: [{ path: '/c/:campaign/t/:task/practice', Component: PracticePage }] },
];
