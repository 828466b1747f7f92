import { Body, Controller, Delete, Get, Param, Patch, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { Allow, callerOf } from '../accounts/access.js';
import { type LinkDto, linkSchema } from '../accounts/accounts.dto.js';
import { describeSession, signIn } from '../accounts/logins.js';
import type { Language } from '../evaluation/language.js';
import { readPeopleFile } from '../formats/people-file.js';
import { hasErrors, showProblem } from '../formats/problem.js';
import type { ReadingHints } from '../formats/reading.js';
import { Lang } from '../platform/http/language.js';
import { readingFields, showReading } from '../platform/http/reading.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { Mailer } from '../platform/mailer.service.js';
import { EvenIfArchived } from './archive/read-only.js';
import { Invitations } from './invitations.service.js';
import { Joining } from './joining.service.js';
import { Members } from './members.service.js';
import {
  type Acceptance,
  acceptanceSchema,
  type InvitationLink,
  invitationLinkSchema,
  type InvitationList,
  invitationListSchema,
  type InvitationPreview,
  invitationPreviewSchema,
  type Joined,
  joinedSchema,
  type ListFile,
  listFileSchema,
  type ListPreview,
  listPreviewSchema,
  type MemberChange,
  memberChangeSchema,
  type NewInvitation,
  newInvitationSchema,
  type PeopleDto,
  peopleSchema,
  type TeamDto,
  type TeamName,
  teamNameSchema,
  teamSchema,
} from './people.dto.js';
import { People } from './people.service.js';
import { CampaignController, type CampaignScope, Scope } from './scope.js';
import { TeamRemoval } from './team-removal.service.js';

@CampaignController('People')
export class PeopleController {
  constructor(
    private readonly people: People,
    private readonly members: Members,
    private readonly invitations: Invitations,
    private readonly teamRemoval: TeamRemoval,
    private readonly mailer: Mailer,
  ) {}

  @Get('people')
  @Allow('organizer')
  @Returns("The campaign's members, open invitations and teams", peopleSchema)
  async list(@Scope() { campaign }: CampaignScope): Promise<PeopleDto> {
    return {
      members: await this.people.members(campaign),
      invitations: await this.invitations.pending(campaign, null),
      canMail: this.mailer.enabled,
      teams: (await this.people.teams(campaign)).map((team) => team.name),
    };
  }

  @Patch('people/:member')
  @Allow('organizer')
  @ReturnsNothing("Change a member's roles, team or specialist flag")
  change(
    @Scope() scope: CampaignScope,
    @Param('member', { schema: z.uuid() }) id: string,
    @Body({ schema: memberChangeSchema }) change: MemberChange,
  ): Promise<void> {
    return this.members.change(scope, id, change);
  }

  @Delete('people/:member')
  @EvenIfArchived()
  @Allow('organizer')
  @ReturnsNothing('Remove a member: their runs and labels stand, and the items that they hold go back to the queue')
  remove(@Scope() scope: CampaignScope, @Param('member', { schema: z.uuid() }) id: string): Promise<void> {
    return this.members.remove(scope, id);
  }

  @Get('teams')
  @Allow('organizer')
  @Returns("The campaign's teams", z.array(teamSchema))
  async teams(@Scope() scope: CampaignScope): Promise<TeamDto[]> {
    const teams = await this.people.teams(scope.campaign);
    const withRuns = await this.teamRemoval.teamsWithRuns(scope);
    return teams.map(({ id, name }) => ({ id, name, hasRuns: withRuns.has(id) }));
  }

  @Patch('teams/:team')
  @Allow('organizer')
  @ReturnsNothing('Rename a team')
  renameTeam(
    @Scope() scope: CampaignScope,
    @Param('team', { schema: z.uuid() }) id: string,
    @Body({ schema: teamNameSchema }) body: TeamName,
  ): Promise<void> {
    return this.members.renameTeam(scope, id, body);
  }

  @Delete('teams/:team')
  @Allow('organizer')
  @ReturnsNothing('Delete a team that has no member, no invitation and no run')
  removeTeam(@Scope() scope: CampaignScope, @Param('team', { schema: z.uuid() }) id: string): Promise<void> {
    return this.teamRemoval.remove(scope, id);
  }

  @Post('invitations')
  @Allow('organizer')
  @Returns('Invite a person, and get their one-time link; a repeat gets the same one', invitationLinkSchema, 201)
  invite(
    @Scope() scope: CampaignScope,
    @Body({ schema: newInvitationSchema }) { name, email, role, team, specialist, confirm }: NewInvitation,
    @Lang() language: Language,
  ): Promise<InvitationLink> {
    const invitee = { name, email: email ?? null, role, team: team ?? null, specialist: specialist ?? false };
    return this.invitations.create(scope, invitee, { only: null, confirm, language });
  }

  @Post('invitations/list/from-file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', readingFields)
  @Returns('A file of people, as the list that the other routes take; nobody is invited', listFileSchema)
  async readList(@Uploaded() { source, fields }: Upload<ReadingHints>, @Lang() language: Language): Promise<ListFile> {
    const { list, reading, problems } = await readPeopleFile({ ...source, hints: fields });
    return {
      list: hasErrors(problems) ? '' : list,
      reading: showReading(reading, language),
      problems: problems.map((problem) => showProblem(problem, language)),
    };
  }

  @Post('invitations/list/preview')
  @Allow('organizer')
  @Returns('Whom a pasted list would invite, and its problems by line', listPreviewSchema)
  previewList(
    @Scope() scope: CampaignScope,
    @Body({ schema: invitationListSchema }) list: InvitationList,
    @Lang() language: Language,
  ): Promise<ListPreview> {
    return this.invitations.previewAll(scope, list, language);
  }

  @Post('invitations/list')
  @Allow('organizer')
  @Returns('Invite everyone on a pasted list, or nobody if it has an error', z.array(invitationLinkSchema), 201)
  inviteList(
    @Scope() scope: CampaignScope,
    @Body({ schema: invitationListSchema }) list: InvitationList,
    @Lang() language: Language,
  ): Promise<InvitationLink[]> {
    return this.invitations.createAll(scope, list, language);
  }

  @Post('invitations/:invitation/resend')
  @Allow('organizer')
  @Returns("Replace an invitation's link, and mail it again", invitationLinkSchema)
  resend(
    @Scope() scope: CampaignScope,
    @Param('invitation', { schema: z.uuid() }) id: string,
  ): Promise<InvitationLink> {
    return this.invitations.resend(scope, id, null);
  }

  @Delete('invitations/:invitation')
  @Allow('organizer')
  @ReturnsNothing('Revoke an invitation')
  revoke(@Scope() scope: CampaignScope, @Param('invitation', { schema: z.uuid() }) id: string): Promise<void> {
    return this.invitations.revoke(scope, id, null);
  }
}

@Controller('api/invitations')
@ApiTags('People')
export class JoinController {
  constructor(private readonly joining: Joining) {}

  @Post('preview')
  @Allow('public')
  @Returns('What an invitation offers, without using it', invitationPreviewSchema)
  preview(@Body({ schema: linkSchema }) { token }: LinkDto): Promise<InvitationPreview> {
    return this.joining.preview(token);
  }

  @Post('accept')
  @Allow('public')
  @Returns('Take the role, with a new account or with the one signed in', joinedSchema)
  async accept(@Body({ schema: acceptanceSchema }) acceptance: Acceptance, @Req() request: Request): Promise<Joined> {
    const { user, campaign } = await this.joining.accept(acceptance, callerOf(request));
    return { campaign, session: acceptance.account ? await signIn(request, user) : describeSession(request) };
  }
}
