import type { ReactElement } from 'react';
import { Outlet, type RouteObject } from 'react-router';
import { CampaignListPage } from './CampaignListPage';
import { CampaignFrame, CampaignLayout, TaskLayout } from './layouts';
import { CampaignOverview, TaskOverview } from './overviews';
import { registry } from './registry';
import { type Role, type Task, useCampaign, useTask } from './scope';
import { isOffered, type Tab } from './slots';
import { TabNotOffered } from './TabBar';

const useShownTask = (): Task => useTask().task;

function tabRoutes<Subject extends { roles: Role[] }>(tabs: Tab<Subject>[], useSubject: () => Subject): RouteObject[] {
  function Gate({ tab }: { tab: Tab<Subject> }): ReactElement {
    return isOffered(tab, useSubject()) ? <Outlet /> : <TabNotOffered />;
  }
  return tabs.map((tab) => ({
    path: tab.path,
    element: <Gate tab={tab} />,
    children: [{ index: true, Component: tab.Component }, ...(tab.subpages ?? [])],
  }));
}

export const routes: RouteObject[] = [
  { path: '/', Component: CampaignListPage },
  {
    path: '/c/:campaign',
    Component: CampaignFrame,
    children: [
      {
        Component: CampaignLayout,
        children: [{ index: true, Component: CampaignOverview }, ...tabRoutes(registry.campaignTabs, useCampaign)],
      },
      {
        path: 't/:task',
        Component: TaskLayout,
        children: [{ index: true, Component: TaskOverview }, ...tabRoutes(registry.taskTabs, useShownTask)],
      },
    ],
  },
];
