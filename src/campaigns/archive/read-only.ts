import { type ExecutionContext, SetMetadata } from '@nestjs/common';
import type { Request } from 'express';
import { Refusal } from '../../platform/refusal.js';
import type { Campaign } from '../campaign.entity.js';

const EVEN_IF_ARCHIVED = 'palmares:even-if-archived';

/** An archived campaign answers only GET, and the routes that carry this mark. */
export const EvenIfArchived = (): MethodDecorator => SetMetadata(EVEN_IF_ARCHIVED, true);

export function needsLiveCampaign(context: ExecutionContext): boolean {
  const { method } = context.switchToHttp().getRequest<Request>();
  return method !== 'GET' && method !== 'HEAD' && !Reflect.getMetadata(EVEN_IF_ARCHIVED, context.getHandler());
}

/** The role guard calls this for every route under a campaign. A route that finds its campaign otherwise must too. */
export function refuseIfArchived({ archived, title }: Pick<Campaign, 'archived' | 'title'>): void {
  if (!archived) return;
  throw new Refusal(409, 'campaign-archived', {
    en: `"${title}" is archived, and cannot be changed. An organizer can restore it in its settings.`,
    fr: `« ${title} » est archivée, et ne peut pas être modifiée. Un organisateur peut la restaurer dans ses réglages.`,
  });
}
