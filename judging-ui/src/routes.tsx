import type { RouteObject } from 'react-router';
import { AppLayout } from './base/shell/AppLayout';
import { CrashPage } from './base/shell/CrashPage';
import { RequireSignIn } from './base/shell/RequireSignIn';
import { NotFoundPage } from './base/ui';

/** What a feature's routes.tsx may export. Paths start at the root, and `routes` need a sign-in. */
interface FeatureRoutes {
  routes?: RouteObject[];
  publicRoutes?: RouteObject[];
}

const features = Object.values(import.meta.glob<FeatureRoutes>('./*/**/routes.tsx', { eager: true }));

export const routes: RouteObject[] = [
  {
    element: <AppLayout />,
    children: [
      {
        errorElement: <CrashPage />,
        children: [
          ...features.flatMap((feature) => feature.publicRoutes ?? []),
          { element: <RequireSignIn />, children: features.flatMap((feature) => feature.routes ?? []) },
          { path: '*', element: <NotFoundPage /> },
        ],
      },
    ],
  },
];
