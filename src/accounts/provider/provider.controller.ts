import { Body, Get, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { traceOf } from '../../platform/http/request-log.js';
import { Redirects, Returns } from '../../platform/http/returns.js';
import { ApiController } from '../../platform/http/routes.js';
import { namedObject, namedStrictObject } from '../../platform/http/schemas.js';
import { logger } from '../../platform/logger.js';
import { RateLimiter } from '../../platform/rate-limiter.service.js';
import { Refusal } from '../../platform/refusal.js';
import { Allow, Caller, callerOf } from '../access.js';
import { saveLogin, signIn } from '../logins.js';
import type { User } from '../user.entity.js';
import { Users } from '../users.service.js';
import { type Conflict, Identities } from './identities.service.js';
import { type Challenge, IdentityProvider } from './identity-provider.service.js';

declare module 'express-session' {
  interface SessionData {
    provider: Challenge & { linkTo: string | null };
  }
}

const CHALLENGE_MILLISECONDS = 15 * 60_000;

const departureSchema = namedObject('Departure', { url: z.string().describe('Where to send the browser.') });
type Departure = z.infer<typeof departureSchema>;
const linkingSchema = namedStrictObject('Linking', { password: z.string().max(200).optional() });

function noteFailure(request: Request, err: unknown): void {
  const { error, cause } = err as { error?: unknown; cause?: unknown };
  const details = { request: traceOf(request)?.id, err: cause instanceof Error ? cause : err };
  logger.warn(
    { ...details, refusal: typeof error === 'string' ? error.slice(0, 50) : undefined },
    'the identity provider failed',
  );
}

@ApiController('Accounts')
export class ProviderController {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly identities: Identities,
    private readonly users: Users,
    private readonly limiter: RateLimiter,
  ) {}

  @Get('session/provider')
  @Allow('public')
  @Returns('The name of the OpenID Connect provider, if there is one', z.object({ name: z.string().nullable() }))
  offer(): { name: string | null } {
    return { name: this.provider.name };
  }

  @Post('session/provider')
  @Allow('public')
  @Returns('Start to sign in through the provider', departureSchema)
  start(@Body({ schema: z.strictObject({}) }) _: object, @Req() request: Request): Promise<Departure> {
    return this.depart(request, null);
  }

  @Post('account/provider')
  @Allow('signed-in')
  @Returns('Start to link my account to the provider', departureSchema)
  async link(
    @Caller() user: User,
    @Body({ schema: linkingSchema }) { password = '' }: z.infer<typeof linkingSchema>,
    @Req() request: Request,
  ): Promise<Departure> {
    await this.users.confirmPassword(user, password, request.ip ?? '');
    return this.depart(request, user.id);
  }

  @Get('session/provider/callback')
  @Allow('public')
  @Redirects('Where the provider sends the browser back; it goes on to a page, with the outcome')
  async callback(@Req() request: Request, @Res() response: Response): Promise<void> {
    const page = request.session.provider?.linkTo ? '/account' : '/sign-in';
    response.redirect(303, `${page}?provider=${await this.arrive(request)}`);
  }

  private async depart(request: Request, linkTo: string | null): Promise<Departure> {
    if (this.provider.name === null) {
      throw new Refusal(409, 'no-provider', {
        en: 'This server has no identity provider. Sign in with a password.',
        fr: 'Ce serveur n’a pas de fournisseur d’identité. Connectez-vous avec un mot de passe.',
      });
    }
    // A whole campus may share one address.
    await this.limiter.hit({ key: `provider ${request.ip}`, hits: 500, minutes: 15 });
    const { url, challenge } = await this.provider.challenge().catch((error: unknown) => {
      noteFailure(request, error);
      throw new Refusal(502, 'provider-unavailable', {
        en: `${this.provider.name} cannot be reached. Try again later, or sign in with a password.`,
        fr: `${this.provider.name} est injoignable. Réessayez plus tard, ou connectez-vous avec un mot de passe.`,
      });
    });
    request.session.provider = { ...challenge, linkTo };
    if (!request.user) request.session.cookie.maxAge = CHALLENGE_MILLISECONDS;
    await saveLogin(request);
    return { url };
  }

  private async arrive(request: Request): Promise<'done' | 'expired' | 'failed' | Conflict> {
    const challenge = request.session.provider;
    if (!challenge || (challenge.linkTo !== null && challenge.linkTo !== callerOf(request)?.id)) return 'expired';
    delete request.session.provider;
    const query = request.originalUrl.replace(/^[^?]*/, '');
    const identity = await this.provider.identify(query, challenge).catch((error) => noteFailure(request, error));
    if (!identity) return 'failed';
    const account = await this.identities.accountOf(identity, challenge.linkTo);
    if (typeof account === 'string') return account;
    if (challenge.linkTo === null) await signIn(request, account);
    return 'done';
  }
}
