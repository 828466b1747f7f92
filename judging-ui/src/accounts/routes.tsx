import type { RouteObject } from 'react-router';
import { AccountPage } from './AccountPage';
import { AccountsPage } from './AccountsPage';
import { ForgotPage } from './ForgotPage';
import { JoinPage } from './JoinPage';
import { LinkPage } from './LinkPage';
import { ResetPage } from './ResetPage';
import { SetupPage } from './SetupPage';
import { SignInPage } from './SignInPage';
import { WelcomePage } from './WelcomePage';

export const publicRoutes: RouteObject[] = [
  { path: '/sign-in', element: <SignInPage /> },
  { path: '/forgot-password', element: <ForgotPage /> },
  { path: '/reset', element: <LinkPage page={ResetPage} /> },
  { path: '/welcome', element: <LinkPage page={WelcomePage} /> },
  { path: '/setup', element: <LinkPage page={SetupPage} /> },
  { path: '/join', element: <LinkPage page={JoinPage} /> },
];

export const routes: RouteObject[] = [
  { path: '/account', element: <AccountPage /> },
  { path: '/accounts', element: <AccountsPage /> },
];
