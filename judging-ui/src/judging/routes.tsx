import type { RouteObject } from 'react-router';
import { JudgingPage } from './JudgingPage';
import { adjudicatorWork, judgeWork } from './work-sources';

export const routes: RouteObject[] = [
  { path: '/c/:campaign/t/:task/judge', element: <JudgingPage workSource={judgeWork} /> },
  { path: '/c/:campaign/t/:task/adjudicate', element: <JudgingPage workSource={adjudicatorWork} /> },
];
