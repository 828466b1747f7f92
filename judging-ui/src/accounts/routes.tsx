import type { RouteObject } from 'react-router';
import { AccountPage } from './AccountPage';
import { JoinPage } from './JoinPage';
import { LinkPage } from './LinkPage';
import { SetupPage } from './SetupPage';
import { SignInPage } from './SignInPage';
import { WelcomePage } from './WelcomePage';

export const publicRoutes: RouteObject[] = [
  { path: '/sign-in', element: <SignInPage /> },
  { path: '/welcome', element: <LinkPage page={WelcomePage} /> },
  { path: '/setup', element: <LinkPage page={SetupPage} /> },
  { path: '/join', element: <LinkPage page={JoinPage} /> },
];

export const routes: RouteObject[] = [{ path: '/account', element: <AccountPage /> }];
