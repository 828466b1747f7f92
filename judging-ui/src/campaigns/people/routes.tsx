import type { RouteObject } from 'react-router';
import { RegisterPage } from './RegisterPage';

export const publicRoutes: RouteObject[] = [{ path: '/register/:campaign', element: <RegisterPage /> }];
