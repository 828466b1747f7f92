import { Body, Delete, Get, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Language } from '../evaluation/language.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { Mailer } from '../platform/mailer.service.js';
import { Allow } from './access.js';
import * as dto from './accounts.dto.js';
import { describeSession, identify, signIn, signOut } from './logins.js';
import { OneTimeLinks } from './one-time-links.service.js';
import { wrongCredentials } from './users.service.js';

@ApiController('Accounts')
export class SessionController {
  constructor(
    private readonly links: OneTimeLinks,
    private readonly mailer: Mailer,
  ) {}

  @Get('session')
  @Allow('public')
  @Returns('Who is signed in, and the CSRF token for their requests', dto.sessionSchema)
  current(@Req() request: Request): dto.SessionDto {
    return describeSession(request);
  }

  @Post('session')
  @Allow('public')
  @Returns('Sign in with a password', dto.sessionSchema)
  async signIn(
    @Body({ schema: dto.credentialsSchema }) _: dto.Credentials,
    @Req() request: Request,
  ): Promise<dto.SessionDto> {
    const user = await identify('local', request);
    if (!user) throw wrongCredentials();
    return signIn(request, user);
  }

  @Post('session/link')
  @Allow('public')
  @Returns('Sign in with a one-time link', dto.sessionSchema)
  async welcome(
    @Body({ schema: dto.linkSchema }) { token }: dto.LinkDto,
    @Req() request: Request,
  ): Promise<dto.SessionDto> {
    return signIn(request, await this.links.welcome(token));
  }

  @Delete('session')
  @Allow('signed-in')
  @ReturnsNothing('Sign out')
  signOut(@Req() request: Request, @Res({ passthrough: true }) response: Response): Promise<void> {
    return signOut(request, response);
  }

  @Post('setup')
  @Allow('public')
  @Returns('Create the first administrator, with the link that the server printed', dto.sessionSchema, 201)
  async setup(
    @Body({ schema: dto.setupSchema }) setup: dto.SetupDto,
    @Req() request: Request,
  ): Promise<dto.SessionDto> {
    return signIn(request, await this.links.createAdministrator(setup));
  }

  @Get('password-reset')
  @Allow('public')
  @Returns('Whether this server can send a reset link by mail', z.object({ byMail: z.boolean() }))
  offerReset(): { byMail: boolean } {
    return { byMail: this.mailer.enabled };
  }

  @Post('password-reset/request')
  @Allow('public')
  @ReturnsNothing('Mail a reset link to a login that is an address; the answer does not say whether it exists')
  requestReset(
    @Body({ schema: dto.resetRequestSchema }) { login }: { login: string },
    @Req() request: Request,
    @Lang() language: Language,
  ): Promise<void> {
    return this.links.mailResetLink(login, request.ip ?? '', language);
  }

  @Post('password-reset/complete')
  @Allow('public')
  @Returns("Choose a password with a reset link, which ends the account's logins and API tokens", dto.sessionSchema)
  async completeReset(
    @Body({ schema: dto.passwordResetSchema }) reset: dto.PasswordReset,
    @Req() request: Request,
  ): Promise<dto.SessionDto> {
    return signIn(request, await this.links.resetPassword(reset));
  }
}
