import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { iso } from '../platform/http/schemas.js';
import { Allow, Caller } from './access.js';
import {
  type CreatedTokenDto,
  createdTokenSchema,
  type NewToken,
  newTokenSchema,
  type PasswordChange,
  passwordChangeSchema,
  profileSchema,
  type TokenDto,
  tokenSchema,
} from './accounts.dto.js';
import type { ApiToken } from './api-token.entity.js';
import { ApiTokens } from './api-tokens.service.js';
import type { User } from './user.entity.js';
import { Users } from './users.service.js';

const describeToken = ({ id, name, createdAt }: ApiToken): TokenDto => ({ id, name, createdAt: iso(createdAt) });

@Controller('api/account')
@ApiTags('Accounts')
export class AccountController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly users: Users,
    private readonly tokens: ApiTokens,
  ) {}

  @Patch()
  @Allow('signed-in')
  @ReturnsNothing('Change my name')
  rename(@Caller() user: User, @Body({ schema: profileSchema }) { name }: { name: string }): Promise<void> {
    return this.users.rename(user, name);
  }

  @Put('password')
  @Allow('signed-in')
  @ReturnsNothing('Set or change my password, and end my other logins')
  async changePassword(
    @Caller() user: User,
    @Body({ schema: passwordChangeSchema }) { current, password }: PasswordChange,
    @Req() request: Request,
  ): Promise<void> {
    await this.users.confirmPassword(user, current ?? '', request.ip ?? '');
    await this.dataSource.transaction((manager) =>
      this.users.setPassword(manager, user.id, password, request.sessionID),
    );
  }

  @Get('tokens')
  @Allow('signed-in')
  @Returns('My API tokens', z.array(tokenSchema))
  async listTokens(@Caller() user: User): Promise<TokenDto[]> {
    return (await this.tokens.list(user)).map(describeToken);
  }

  @Post('tokens')
  @Allow('signed-in')
  @Returns('Create an API token, shown this once', createdTokenSchema, 201)
  async createToken(@Caller() user: User, @Body({ schema: newTokenSchema }) body: NewToken): Promise<CreatedTokenDto> {
    const { record, token } = await this.tokens.create(user, body.name);
    return { ...describeToken(record), token };
  }

  @Delete('tokens/:token')
  @Allow('signed-in')
  @ReturnsNothing('Revoke an API token')
  revokeToken(@Caller() user: User, @Param('token', { schema: z.uuid() }) id: string): Promise<void> {
    return this.tokens.revoke(user, id);
  }
}
