import { Body, Delete, Get, Param, Patch, Post, Put, Req } from '@nestjs/common';
import type { Request } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { notFound } from '../platform/refusal.js';
import { Allow, Caller } from './access.js';
import * as dto from './accounts.dto.js';
import * as credentials from './credentials.store.js';
import { Erasures } from './erasures.service.js';
import { OneTimeLinks } from './one-time-links.service.js';
import { User } from './user.entity.js';
import { Users } from './users.service.js';
import { PEOPLE_ONLY, updateUser } from './users.store.js';

@ApiController('Accounts')
export class AccountController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly users: Users,
    private readonly links: OneTimeLinks,
    private readonly erasures: Erasures,
  ) {}

  @Patch('account')
  @Allow('signed-in')
  @ReturnsNothing('Change my name')
  rename(@Caller() user: User, @Body({ schema: dto.profileSchema }) { name }: { name: string }): Promise<void> {
    return updateUser(this.dataSource.manager, user.id, { name });
  }

  @Put('account/password')
  @Allow('signed-in')
  @ReturnsNothing('Set or change my password, and end my other logins')
  async changePassword(
    @Caller() user: User,
    @Body({ schema: dto.passwordChangeSchema }) { current, password }: dto.PasswordChange,
    @Req() request: Request,
  ): Promise<void> {
    await this.users.confirmPassword(user, current ?? '', request.ip ?? '');
    await this.users.changePassword(user, password, request.sessionID);
  }

  @Get('account/tokens')
  @Allow('signed-in')
  @Returns('My API tokens', z.array(dto.tokenSchema))
  listTokens(@Caller() user: User): Promise<dto.TokenDto[]> {
    return credentials.listApiTokens(this.dataSource.manager, user.id);
  }

  @Post('account/tokens')
  @Allow('signed-in')
  @Returns('Create an API token, shown this once', dto.createdTokenSchema, 201)
  createToken(
    @Caller() user: User,
    @Body({ schema: dto.newTokenSchema }) body: dto.NewToken,
  ): Promise<dto.CreatedTokenDto> {
    return credentials.createApiToken(this.dataSource.manager, user.id, body.name);
  }

  @Delete('account/tokens/:token')
  @Allow('signed-in')
  @ReturnsNothing('Revoke an API token')
  async revokeToken(@Caller() user: User, @IdParam('token') id: string): Promise<void> {
    if (!(await credentials.revokeApiToken(this.dataSource.manager, user.id, id))) throw notFound();
  }

  @Get('account/logins')
  @Allow('signed-in')
  @Returns('The browsers in which I am signed in, the latest first', z.array(dto.loginSchema))
  listLogins(@Caller() user: User, @Req() request: Request): Promise<dto.LoginDto[]> {
    return credentials.listLogins(this.dataSource.manager, user.id, request.sessionID);
  }

  @Delete('account/logins')
  @Allow('signed-in')
  @ReturnsNothing('End all my logins but this one')
  endOtherLogins(@Caller() user: User, @Req() request: Request): Promise<void> {
    return credentials.endOtherLogins(this.dataSource.manager, user.id, request.sessionID);
  }

  @Delete('account/logins/:login')
  @Allow('signed-in')
  @ReturnsNothing('End one of my logins')
  async endLogin(@Caller() user: User, @Param('login') id: string): Promise<void> {
    if (!(await credentials.endLogin(this.dataSource.manager, user.id, id))) throw notFound();
  }

  @Post('account/erasure')
  @Allow('signed-in')
  @Returns('Erase my account; its labels stay under a pseudonym', dto.erasedSchema)
  eraseMine(
    @Caller() user: User,
    @Body({ schema: dto.erasureSchema }) body: dto.ErasureRequest,
    @Req() request: Request,
  ): Promise<dto.Erased> {
    return this.erase(user, user.id, body, request);
  }

  @Get('accounts')
  @Allow('administrator')
  @Returns("The server's accounts", z.array(dto.accountSchema))
  accounts(): Promise<dto.AccountDto[]> {
    return this.dataSource.manager.find(User, { where: PEOPLE_ONLY, order: { login: 'ASC' } });
  }

  @Post('accounts/:account/reset-link')
  @Allow('administrator')
  @Returns("A one-time link that resets an account's password, for a day", z.object({ link: z.string() }), 201)
  async resetLink(@IdParam('account') id: string): Promise<{ link: string }> {
    return { link: await this.links.resetLinkFor(id) };
  }

  @Post('accounts/:account/erasure')
  @Allow('administrator')
  @Returns('Erase an account; its labels stay under a pseudonym', dto.erasedSchema)
  async erase(
    @Caller() user: User,
    @IdParam('account') id: string,
    @Body({ schema: dto.erasureSchema }) { password = '', confirm = false }: dto.ErasureRequest,
    @Req() request: Request,
  ): Promise<dto.Erased> {
    if (id === user.id) await this.users.confirmPassword(user, password, request.ip ?? '');
    return this.erasures.erase(id, user, confirm);
  }
}
