import { Injectable } from '@nestjs/common';
import type { Configuration } from 'openid-client';
import { Config } from '../../platform/config.js';
import { logger } from '../../platform/logger.js';

/** What ties the provider's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  issuer: string;
  subject: string;
  /** Only an address that the provider has verified. */
  email: string | null;
  /** Several people may have the same. */
  userName: string | null;
  name: string | null;
}

type Claims = Readonly<Record<string, unknown>>;

export const CALLBACK_PATH = '/api/session/provider/callback';
const TIMEOUT_SECONDS = 10;
const REDISCOVER_AFTER_MS = 3_600_000;

function textOf(claim: unknown): string | null {
  if (typeof claim !== 'string') return null;
  const printable = claim.normalize('NFC').replace(/[\p{Cc}\p{Cs}]/gu, '');
  return [...printable.trim()].slice(0, 200).join('') || null;
}

/** Some providers send the flag as text. */
function verifiedEmailOf(claims: Claims): string | null {
  const flag = claims['email_verified'];
  return flag === true || flag === 'true' ? textOf(claims['email']) : null;
}

/** OpenID Connect's authorization code flow, with PKCE. */
@Injectable()
export class IdentityProvider {
  private discovered: { configuration: Configuration; at: number } | null = null;

  constructor(private readonly config: Config) {}

  /** Null when none is set up. */
  get name(): string | null {
    const { PALMARES_OIDC_ISSUER: issuer, PALMARES_OIDC_NAME: name } = this.config.env;
    return issuer === undefined ? null : (name ?? new URL(issuer).hostname);
  }

  async challenge(): Promise<{ url: string; challenge: Challenge }> {
    const client = await import('openid-client');
    const state = client.randomState();
    const nonce = client.randomNonce();
    const verifier = client.randomPKCECodeVerifier();
    const url = client.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: this.config.publicUrl + CALLBACK_PATH,
      scope: 'openid profile email',
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    });
    return { url: url.href, challenge: { state, nonce, verifier } };
  }

  /** `query` is that of the callback. The provider's tokens are not kept. */
  async identify(query: string, { state, nonce, verifier }: Challenge): Promise<Identity> {
    const client = await import('openid-client');
    const configuration = await this.configuration();
    const callback = Object.assign(new URL(this.config.publicUrl + CALLBACK_PATH), { search: query });
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await client.authorizationCodeGrant(configuration, callback, checks);
    const token = tokens.claims();
    if (!token) throw new Error('The provider gave no ID token.');
    const claims: Claims[] = [token];
    // Many providers put the profile in this second answer only.
    if (configuration.serverMetadata().userinfo_endpoint && !verifiedEmailOf(token)) {
      try {
        claims.push(await client.fetchUserInfo(configuration, tokens.access_token, token.sub));
      } catch (err) {
        // The ID token has already proved who this is.
        logger.warn({ err }, 'the identity provider gave no profile');
      }
    }
    const first = (read: (source: Claims) => string | null): string | null => claims.map(read).find(Boolean) ?? null;
    return {
      issuer: token.iss,
      subject: token.sub,
      email: first(verifiedEmailOf),
      userName: first((source) => textOf(source['preferred_username'])),
      name: first((source) => textOf(source['name'])),
    };
  }

  /** On first use, so that the server starts while the provider is down. */
  private async configuration(): Promise<Configuration> {
    if (this.discovered && Date.now() - this.discovered.at < REDISCOVER_AFTER_MS) return this.discovered.configuration;
    const client = await import('openid-client');
    const { PALMARES_OIDC_ISSUER = '', PALMARES_OIDC_CLIENT_ID = '', PALMARES_OIDC_CLIENT_SECRET } = this.config.env;
    const issuer = new URL(PALMARES_OIDC_ISSUER);
    // The settings allow plain HTTP on this machine only.
    const execute = [
      client.enableNonRepudiationChecks,
      ...(issuer.protocol === 'http:' ? [client.allowInsecureRequests] : []),
    ];
    const authenticate: ReturnType<typeof client.ClientSecretBasic> = (server, ...rest) => {
      // Some providers do not decode the percent signs of the Basic form. It is the standard's default all the same.
      const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
      const method = takesPost ? client.ClientSecretPost : client.ClientSecretBasic;
      return method(PALMARES_OIDC_CLIENT_SECRET)(server, ...rest);
    };
    const options = { execute, timeout: TIMEOUT_SECONDS };
    const configuration = await client.discovery(issuer, PALMARES_OIDC_CLIENT_ID, undefined, authenticate, options);
    this.discovered = { configuration, at: Date.now() };
    return configuration;
  }
}
