import type { RouteObject } from 'react-router';
import { DeskPage } from './DeskPage';
import { adjudicatorDesk, judgeDesk } from './desks';

export const routes: RouteObject[] = [
  { path: '/c/:campaign/t/:task/judge', element: <DeskPage desk={judgeDesk} /> },
  { path: '/c/:campaign/t/:task/adjudicate', element: <DeskPage desk={adjudicatorDesk} /> },
];
