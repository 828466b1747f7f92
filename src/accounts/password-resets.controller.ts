import { Body, Get, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import type { Language } from '../evaluation/language.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { Mailer } from '../platform/mailer.service.js';
import { Allow } from './access.js';
import * as dto from './accounts.dto.js';
import { signIn } from './logins.js';
import { PasswordResets } from './password-resets.service.js';
import { Users } from './users.service.js';

@ApiController('Accounts')
export class PasswordResetsController {
  constructor(
    private readonly resets: PasswordResets,
    private readonly users: Users,
    private readonly mailer: Mailer,
  ) {}

  @Get('password-reset')
  @Allow('public')
  @Returns('Whether this server can send a reset link by mail', z.object({ byMail: z.boolean() }))
  offer(): { byMail: boolean } {
    return { byMail: this.mailer.enabled };
  }

  @Post('password-reset/request')
  @Allow('public')
  @ReturnsNothing('Mail a reset link to a login that is an address; the answer does not say whether it exists')
  request(
    @Body({ schema: dto.resetRequestSchema }) { login }: { login: string },
    @Req() request: Request,
    @Lang() language: Language,
  ): Promise<void> {
    return this.resets.request(login, request.ip ?? '', language);
  }

  @Post('password-reset/complete')
  @Allow('public')
  @Returns("Choose a password with a reset link, which ends the account's logins and API tokens", dto.sessionSchema)
  async complete(
    @Body({ schema: dto.passwordResetSchema }) reset: dto.PasswordReset,
    @Req() request: Request,
  ): Promise<dto.SessionDto> {
    return signIn(request, await this.resets.complete(reset));
  }

  @Get('accounts')
  @Allow('administrator')
  @Returns("The server's accounts", z.array(dto.accountSchema))
  accounts(): Promise<dto.AccountDto[]> {
    return this.users.all();
  }

  @Post('accounts/:account/reset-link')
  @Allow('administrator')
  @Returns("A one-time link that resets an account's password, for a day", z.object({ link: z.string() }), 201)
  async resetLink(@IdParam('account') id: string): Promise<{ link: string }> {
    return { link: await this.resets.linkFor(id) };
  }
}
