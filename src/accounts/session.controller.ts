import { Body, Controller, Delete, Get, Post, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { Allow } from './access.js';
import {
  type Credentials,
  credentialsSchema,
  type LinkDto,
  linkSchema,
  type SessionDto,
  sessionSchema,
  type SetupDto,
  setupSchema,
} from './accounts.dto.js';
import { describeSession, identify, signIn, signOut } from './logins.js';
import { OneTimeLinks } from './one-time-links.service.js';
import { wrongCredentials } from './users.service.js';

@Controller('api')
@ApiTags('Accounts')
export class SessionController {
  constructor(private readonly links: OneTimeLinks) {}

  @Get('session')
  @Allow('public')
  @Returns('Who is signed in, and the CSRF token for their requests', sessionSchema)
  current(@Req() request: Request): SessionDto {
    return describeSession(request);
  }

  @Post('session')
  @Allow('public')
  @Returns('Sign in with a password', sessionSchema)
  async signIn(@Body({ schema: credentialsSchema }) _: Credentials, @Req() request: Request): Promise<SessionDto> {
    const user = await identify('local', request);
    if (!user) throw wrongCredentials();
    return signIn(request, user);
  }

  @Post('session/link')
  @Allow('public')
  @Returns('Sign in with a one-time link', sessionSchema)
  async welcome(@Body({ schema: linkSchema }) { token }: LinkDto, @Req() request: Request): Promise<SessionDto> {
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
  @Returns('Create the first administrator, with the link that the server printed', sessionSchema, 201)
  async setup(@Body({ schema: setupSchema }) setup: SetupDto, @Req() request: Request): Promise<SessionDto> {
    return signIn(request, await this.links.createAdministrator(setup));
  }
}
