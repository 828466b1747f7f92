import { Body, Controller, Delete, Get, Param, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { Allow, callerOf } from '../accounts/access.js';
import { type LinkDto, linkSchema } from '../accounts/accounts.dto.js';
import { describeSession, signIn } from '../accounts/logins.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { Invitations } from './invitations.service.js';
import {
  type Acceptance,
  acceptanceSchema,
  type InvitationLink,
  invitationLinkSchema,
  type InvitationPreview,
  invitationPreviewSchema,
  type Joined,
  joinedSchema,
  type NewInvitation,
  newInvitationSchema,
  type PeopleDto,
  peopleSchema,
} from './people.dto.js';
import { People } from './people.service.js';
import { CampaignController, type CampaignScope, Scope } from './scope.js';

@CampaignController('People')
export class PeopleController {
  constructor(
    private readonly people: People,
    private readonly invitations: Invitations,
  ) {}

  @Get('people')
  @Allow('organizer')
  @Returns("The campaign's members, open invitations and teams", peopleSchema)
  async list(@Scope() { campaign }: CampaignScope): Promise<PeopleDto> {
    return {
      members: await this.people.members(campaign),
      invitations: await this.invitations.pending(campaign),
      teams: (await this.people.teams(campaign)).map((team) => team.name),
    };
  }

  @Post('invitations')
  @Allow('organizer')
  @Returns('Add a person, and get the one-time link to give them', invitationLinkSchema, 201)
  invite(
    @Scope() { campaign }: CampaignScope,
    @Body({ schema: newInvitationSchema }) invitation: NewInvitation,
  ): Promise<InvitationLink> {
    return this.invitations.create(campaign, invitation);
  }

  @Delete('invitations/:invitation')
  @Allow('organizer')
  @ReturnsNothing('Revoke an invitation')
  revoke(@Scope() { campaign }: CampaignScope, @Param('invitation', { schema: z.uuid() }) id: string): Promise<void> {
    return this.invitations.revoke(campaign, id);
  }
}

@Controller('api/invitations')
@ApiTags('People')
export class JoinController {
  constructor(private readonly invitations: Invitations) {}

  @Post('preview')
  @Allow('public')
  @Returns('What an invitation offers, without using it', invitationPreviewSchema)
  preview(@Body({ schema: linkSchema }) { token }: LinkDto): Promise<InvitationPreview> {
    return this.invitations.preview(token);
  }

  @Post('accept')
  @Allow('public')
  @Returns('Take the role, with a new account or with the one signed in', joinedSchema)
  async accept(@Body({ schema: acceptanceSchema }) acceptance: Acceptance, @Req() request: Request): Promise<Joined> {
    const { user, campaign } = await this.invitations.accept(acceptance, callerOf(request));
    return { campaign, session: acceptance.account ? await signIn(request, user) : describeSession(request) };
  }
}
