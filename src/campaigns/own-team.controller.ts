import { Body, Delete, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import type { Language } from '../evaluation/language.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { Mailer } from '../platform/mailer.service.js';
import { RateLimiter } from '../platform/rate-limiter.service.js';
import { found } from '../platform/refusal.js';
import { EvenIfArchived } from './archive/read-only.js';
import { Invitations } from './invitations.service.js';
import { Members } from './members.service.js';
import {
  type InvitationLink,
  invitationLinkSchema,
  type NewTeammate,
  newTeammateSchema,
  type OwnTeam,
  ownTeamSchema,
} from './people.dto.js';
import { People } from './people.service.js';
import { CampaignController, type CampaignScope, Scope } from './scope.js';

/** No route here takes a team's name or id, so none can tell of another team. */
@CampaignController('People', 'team')
export class OwnTeamController {
  constructor(
    private readonly people: People,
    private readonly members: Members,
    private readonly invitations: Invitations,
    private readonly mailer: Mailer,
    private readonly limiter: RateLimiter,
  ) {}

  @Get()
  @Allow('participant')
  @Returns('My team, with its members and its open invitations', ownTeamSchema)
  async get(@Scope() scope: CampaignScope): Promise<OwnTeam> {
    const team = found(scope.team);
    return {
      name: team.name,
      members: (await this.people.members(scope.campaign)).filter((member) => member.team === team.name),
      invitations: await this.invitations.pending(scope.campaign, team),
      canMail: this.mailer.enabled,
    };
  }

  @Post('invitations')
  @Allow('participant')
  @Returns('Invite a teammate', invitationLinkSchema, 201)
  async invite(
    @Scope() scope: CampaignScope,
    @Body({ schema: newTeammateSchema }) { name, email, confirm }: NewTeammate,
    @Lang() language: Language,
  ): Promise<InvitationLink> {
    await this.throttle(scope);
    const team = found(scope.team);
    return this.invitations.create(
      scope,
      { name, email: email ?? null, role: 'participant', team: team.name, specialist: false },
      { only: team, confirm, language },
    );
  }

  @Post('invitations/:invitation/resend')
  @Allow('participant')
  @Returns("Replace the link of one of my team's invitations, and mail it again", invitationLinkSchema)
  async resend(
    @Scope() scope: CampaignScope,
    @Param('invitation', { schema: z.uuid() }) id: string,
  ): Promise<InvitationLink> {
    await this.throttle(scope);
    return this.invitations.resend(scope, id, found(scope.team));
  }

  @Delete('invitations/:invitation')
  @Allow('participant')
  @ReturnsNothing("Revoke one of my team's invitations")
  revoke(@Scope() scope: CampaignScope, @Param('invitation', { schema: z.uuid() }) id: string): Promise<void> {
    return this.invitations.revoke(scope, id, found(scope.team));
  }

  @Delete('members/:member')
  @EvenIfArchived()
  @Allow('participant')
  @ReturnsNothing("Remove a teammate, or leave; the team's runs stay")
  remove(@Scope() scope: CampaignScope, @Param('member', { schema: z.uuid() }) id: string): Promise<void> {
    return this.members.remove(scope, id, found(scope.team));
  }

  /** A team must not be able to send mail in bulk from this server. */
  private throttle({ team }: CampaignScope): Promise<void> {
    return this.limiter.hit({ key: `invite ${found(team).id}`, hits: 30, minutes: 60 });
  }
}
