import { Body, Delete, Get, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { Allow } from './access.js';
import * as dto from './accounts.dto.js';
import { describeSession, identify, signIn, signOut } from './logins.js';
import { OneTimeLinks } from './one-time-links.service.js';
import { wrongCredentials } from './users.service.js';

@ApiController('Accounts')
export class SessionController {
  constructor(private readonly links: OneTimeLinks) {}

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
}
