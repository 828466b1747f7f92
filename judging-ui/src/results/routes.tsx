import type { RouteObject } from 'react-router';
import { PublicResultsPage } from './PublicResultsPage';

export const publicRoutes: RouteObject[] = [{ path: '/public/:campaign', Component: PublicResultsPage }];
