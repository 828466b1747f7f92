import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { Request } from 'express';
import type { Role } from '../accounts/access.js';
import type { User } from '../accounts/user.entity.js';
import { ApiController } from '../platform/http/routes.js';
import type { Campaign } from './campaign.entity.js';
import type { Task } from './task.entity.js';
import type { Timeline } from './timeline.js';

interface Caller {
  user: User;
  campaign: Campaign;
  roles: Role[];
  specialist: boolean;
  team: { id: string; name: string } | null;
  /** The database's clock when the request began. */
  now: Date;
}

/** What the caller is in one task. These roles can be fewer than those in the campaign. */
export interface TaskScope extends Caller {
  task: Task;
  timeline: Timeline;
}

/** What the caller is in a campaign, with the tasks that they may see. */
export interface CampaignScope extends Caller {
  tasks: TaskScope[];
}

/** Where a task asks for specialists, the last word is a specialist's too. */
export function mayAdjudicate({ roles, specialist, task }: TaskScope): boolean {
  return roles.includes('adjudicator') && (specialist || task.rules.judging.specialists === 0);
}

export const scopes = new WeakMap<Request, CampaignScope | TaskScope>();

/** The TaskScope on a route under a task, the CampaignScope otherwise. */
export const Scope = createParamDecorator((_: unknown, context: ExecutionContext) =>
  scopes.get(context.switchToHttp().getRequest<Request>()),
);

export function organizes(scope: Caller): boolean {
  return scope.roles.includes('organizer');
}

const pathParameter = (name: string): ClassDecorator => ApiParam({ name, schema: { type: 'string' } });

export function CampaignController(tag: string, path = ''): ClassDecorator {
  return applyDecorators(ApiController(tag, `campaigns/:campaign/${path}`), pathParameter('campaign'));
}

export function TaskController(tag: string, path = ''): ClassDecorator {
  return applyDecorators(CampaignController(tag, `tasks/:task/${path}`), pathParameter('task'));
}
