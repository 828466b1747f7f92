import { applyDecorators, createParamDecorator, type ExecutionContext, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth, ApiExtension } from '@nestjs/swagger';
import type { Request } from 'express';
import type { User } from './user.entity.js';

export const ROLES = ['organizer', 'participant', 'judge', 'adjudicator'] as const;
export type Role = (typeof ROLES)[number];

/**
 * Roles are those held in the campaign, and the task, that the route's path names. `any-organizer` is an administrator
 * or the organizer of some campaign: those who may create one. `monitor` and `operator` are not accounts, but holders of
 * the metrics token, and of the key in the embedded database's folder.
 */
export type Audience = 'public' | 'signed-in' | 'any-organizer' | 'administrator' | 'monitor' | 'operator' | Role;

const AUDIENCE = 'palmares:audience';

/** Says who may call a route. A route without it answers nobody. */
export function Allow(...audience: [Audience, ...Audience[]]): MethodDecorator {
  return applyDecorators(
    SetMetadata(AUDIENCE, audience),
    ApiExtension('x-allow', audience),
    ...(audience.includes('public') ? [] : [ApiBearerAuth()]),
  );
}

export function audienceOf(context: ExecutionContext): Audience[] {
  return (Reflect.getMetadata(AUDIENCE, context.getHandler()) as Audience[] | undefined) ?? [];
}

export function callerOf(request: Request): User | null {
  return (request.user as User | undefined) ?? null;
}

/** The signed-in user; null only on a public route. */
export const Caller = createParamDecorator((_: unknown, context: ExecutionContext) =>
  callerOf(context.switchToHttp().getRequest<Request>()),
);
