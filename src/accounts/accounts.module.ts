import { Module } from '@nestjs/common';
import { AccountController } from './account.controller.js';
import { ApiTokens } from './api-tokens.service.js';
import { JobsController } from './jobs.controller.js';
import { OneTimeLinks } from './one-time-links.service.js';
import { LoginSerializer, PasswordStrategy, TokenStrategy } from './passport-strategies.js';
import { PasswordResetsController } from './password-resets.controller.js';
import { PasswordResets } from './password-resets.service.js';
import { SessionController } from './session.controller.js';
import { UploadsController } from './uploads.controller.js';
import { Users } from './users.service.js';

@Module({
  controllers: [SessionController, AccountController, PasswordResetsController, JobsController, UploadsController],
  providers: [Users, ApiTokens, OneTimeLinks, PasswordResets, PasswordStrategy, TokenStrategy, LoginSerializer],
  exports: [Users, OneTimeLinks],
})
export class AccountsModule {}
