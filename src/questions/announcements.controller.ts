import { Body, Delete, Get, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { EvenIfArchived } from '../campaigns/archive/read-only.js';
import { CampaignController, type CampaignScope, Scope } from '../campaigns/scope.js';
import { InBackground } from '../platform/background/in-background.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import * as dto from './announcements.dto.js';
import { Announcements } from './announcements.service.js';

@CampaignController('Announcements', 'announcements')
export class AnnouncementsController {
  constructor(private readonly announcements: Announcements) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns('The announcements, newest first', z.array(dto.announcementSchema))
  list(@Scope() scope: CampaignScope): Promise<dto.Announcement[]> {
    return this.announcements.visibleTo(scope);
  }

  @Post()
  @Allow('organizer')
  @Returns('Announce something to all teams', dto.announcementSchema, 201)
  @InBackground()
  post(
    @Scope() scope: CampaignScope,
    @Body({ schema: dto.newAnnouncementSchema }) announcement: dto.NewAnnouncement,
  ): Promise<dto.Announcement> {
    return this.announcements.post(scope, announcement);
  }

  @Post('read')
  @EvenIfArchived()
  @Allow('organizer', 'participant')
  @ReturnsNothing('Mark announcements as read, for the caller')
  read(
    @Scope() scope: CampaignScope,
    @Body({ schema: dto.readAnnouncementsSchema }) { ids }: dto.ReadAnnouncements,
  ): Promise<void> {
    return this.announcements.read(scope, ids);
  }

  @Patch(':announcement')
  @Allow('organizer')
  @ReturnsNothing('Show an announcement on the home page, or take it off')
  @InBackground()
  edit(
    @Scope() scope: CampaignScope,
    @IdParam('announcement') id: string,
    @Body({ schema: dto.announcementEditSchema }) edit: dto.AnnouncementEdit,
  ): Promise<void> {
    return this.announcements.setPublic(scope, id, edit.public);
  }

  @Delete(':announcement')
  @Allow('organizer')
  @ReturnsNothing('Delete an announcement')
  remove(@Scope() scope: CampaignScope, @IdParam('announcement') id: string): Promise<void> {
    return this.announcements.remove(scope, id);
  }
}
