import { Body, Delete, Get, Patch, Post, Put, Req } from '@nestjs/common';
import type { Request } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { iso } from '../platform/http/schemas.js';
import { Allow, Caller } from './access.js';
import * as dto from './accounts.dto.js';
import type { ApiToken } from './api-token.entity.js';
import { ApiTokens } from './api-tokens.service.js';
import type { User } from './user.entity.js';
import { Users } from './users.service.js';

const describeToken = ({ id, name, createdAt }: ApiToken): dto.TokenDto => ({ id, name, createdAt: iso(createdAt) });

@ApiController('Accounts', 'account')
export class AccountController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly users: Users,
    private readonly tokens: ApiTokens,
  ) {}

  @Patch()
  @Allow('signed-in')
  @ReturnsNothing('Change my name')
  rename(@Caller() user: User, @Body({ schema: dto.profileSchema }) { name }: { name: string }): Promise<void> {
    return this.users.rename(user, name);
  }

  @Put('password')
  @Allow('signed-in')
  @ReturnsNothing('Set or change my password, and end my other logins')
  async changePassword(
    @Caller() user: User,
    @Body({ schema: dto.passwordChangeSchema }) { current, password }: dto.PasswordChange,
    @Req() request: Request,
  ): Promise<void> {
    await this.users.confirmPassword(user, current ?? '', request.ip ?? '');
    await this.dataSource.transaction((manager) =>
      this.users.setPassword(manager, user.id, password, request.sessionID),
    );
  }

  @Get('tokens')
  @Allow('signed-in')
  @Returns('My API tokens', z.array(dto.tokenSchema))
  async listTokens(@Caller() user: User): Promise<dto.TokenDto[]> {
    return (await this.tokens.list(user)).map(describeToken);
  }

  @Post('tokens')
  @Allow('signed-in')
  @Returns('Create an API token, shown this once', dto.createdTokenSchema, 201)
  async createToken(
    @Caller() user: User,
    @Body({ schema: dto.newTokenSchema }) body: dto.NewToken,
  ): Promise<dto.CreatedTokenDto> {
    const { record, token } = await this.tokens.create(user, body.name);
    return { ...describeToken(record), token };
  }

  @Delete('tokens/:token')
  @Allow('signed-in')
  @ReturnsNothing('Revoke an API token')
  revokeToken(@Caller() user: User, @IdParam('token') id: string): Promise<void> {
    return this.tokens.revoke(user, id);
  }
}
