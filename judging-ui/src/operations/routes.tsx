import type { RouteObject } from 'react-router';
import { JobsPage } from './JobsPage';

export const routes: RouteObject[] = [{ path: '/jobs', Component: JobsPage }];
