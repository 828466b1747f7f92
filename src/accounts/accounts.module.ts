import { Feature } from '../platform/feature.js';
import { AccountController } from './account.controller.js';
import { Erasures } from './erasures.service.js';
import { JobsController } from './jobs.controller.js';
import { OneTimeLinks } from './one-time-links.service.js';
import { LoginSerializer, PasswordStrategy, TokenStrategy } from './passport-strategies.js';
import { Identities } from './provider/identities.service.js';
import { IdentityProvider } from './provider/identity-provider.service.js';
import { ProviderController } from './provider/provider.controller.js';
import { SessionController } from './session.controller.js';
import { UploadsController } from './uploads.controller.js';
import { Users } from './users.service.js';

@Feature({
  controllers: [SessionController, ProviderController, AccountController, JobsController, UploadsController],
  providers: [
    Users,
    Erasures,
    Identities,
    IdentityProvider,
    OneTimeLinks,
    PasswordStrategy,
    TokenStrategy,
    LoginSerializer,
  ],
})
export class AccountsModule {}
