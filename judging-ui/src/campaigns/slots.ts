import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import type { Campaign, Role, Task } from './scope';

/** `Subject` is the campaign or the task that the page is about. */
export interface Slot<Subject> {
  /** Lowest first. Leave gaps, for other features. */
  order: number;
  /** The viewer needs one of them. By default, any role will do. */
  roles?: Role[];
  when?: (subject: Subject) => boolean;
}

export interface Tab<Subject> extends Slot<Subject> {
  /** Below the campaign's or the task's address. */
  path: string;
  label: () => string;
  Component: ComponentType;
  /** Pages below `path`, shown with the tab still selected. */
  subpages?: RouteObject[];
}

export interface Card<Subject> extends Slot<Subject> {
  Component: ComponentType;
}

export interface ActionProps {
  /** Filled for the viewer's first action, plain for the others. */
  variant: 'filled' | 'default';
}

export interface Action extends Slot<Task> {
  Component: ComponentType<ActionProps>;
  /** It changes nothing, so an archived campaign still offers it. */
  onlyReads?: true;
}

/** What a feature's contributions.ts exports by default. Components get their data from `useCampaign` and `useTask`. */
export interface Contributions {
  campaignTabs?: Tab<Campaign>[];
  /** On the campaign's overview: above the tasks with a negative order, else below. */
  campaignCards?: Card<Campaign>[];
  /** Above the tabs, on the campaign's pages and on its tasks'. */
  banners?: Card<Campaign>[];
  taskTabs?: Tab<Task>[];
  /** On the task's overview, in its wide column and in its narrow one. */
  taskCards?: Card<Task>[];
  taskSideCards?: Card<Task>[];
  /** Below the upload of a task's questions. */
  questionFileCards?: Card<Task>[];
  /** At the end of the Runs tab. */
  runCards?: Card<Task>[];
  /** On the organizer's Judging tab, below the dashboard. */
  judgingCards?: Card<Task>[];
  /** On the organizer's Models page. The list of models has the order 100, and the report card 300. */
  modelCards?: Card<Task>[];
  /** What the viewer is called on to do in a task. */
  taskActions?: Action[];
}

export function isOffered<Subject extends { roles: Role[] }>({ roles, when }: Slot<Subject>, to: Subject): boolean {
  return (roles?.some((role) => to.roles.includes(role)) ?? true) && (when?.(to) ?? true);
}
