import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { jest } from '@jest/globals';
import Provider from 'oidc-provider';

/** An OpenID Connect provider on loopback. Whoever comes is `visitor`, without a form, or is turned away if that is null. */
export async function startProvider(site: string) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // Another site than Palmares', as a university's is, so that its cookies follow the same rules.
  const issuer = `http://localhost:${server.address().port}`;
  const client = {
    client_id: 'palmares',
    client_secret: 'a secret, with +/= in it',
    redirect_uris: [`${site}/api/session/provider/callback`],
  };
  const state = { visitor: null, hasProfiles: true };
  // It warns that it keeps its state in memory.
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  const provider = new Provider(issuer, {
    clients: [client],
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['a key for this test'] },
    claims: { email: ['email', 'email_verified'], profile: ['name', 'preferred_username'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, accountId) => ({ accountId, claims: () => state.visitor }),
  });
  warn.mockRestore();
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    // Like some large providers, it takes the Basic form to the letter, so the secret's percent signs spoil it.
    if (request.url === '/token' && request.headers.authorization) return response.writeHead(401).end();
    if (request.url === '/me' && !state.hasProfiles) return response.writeHead(500).end();
    if (!request.url.startsWith('/interaction/')) return answer(request, response);
    if (!state.visitor) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: state.visitor.sub, clientId: client.client_id });
    grant.addOIDCScope('openid profile email');
    await provider.interactionFinished(request, response, {
      login: { accountId: state.visitor.sub },
      consent: { grantId: await grant.save() },
    });
  });
  const env = {
    PALMARES_PUBLIC_URL: site,
    PALMARES_OIDC_ISSUER: issuer,
    PALMARES_OIDC_CLIENT_ID: client.client_id,
    PALMARES_OIDC_CLIENT_SECRET: client.client_secret,
    PALMARES_OIDC_NAME: 'the university',
  };
  return Object.assign(state, { env, stop: () => (server.close(), server.closeAllConnections()) });
}
