import { promisify } from 'node:util';
import connectPgSimple from 'connect-pg-simple';
import type { Request, RequestHandler, Response } from 'express';
import session from 'express-session';
import passport from 'passport';
import type { DataSource } from 'typeorm';
import type { Config } from '../platform/config.js';
import { poolOf } from '../platform/database/open-database.js';
import { logger } from '../platform/logger.js';
import { callerOf } from './access.js';
import type { SessionDto } from './accounts.dto.js';
import { serverSecret } from './credentials.store.js';
import { hashSecret } from './secrets.js';
import type { User } from './user.entity.js';

const LOGIN_DAYS = 30;

interface LoginDetails {
  startedAt: string;
  address: string;
  browser: string;
}

declare module 'express-session' {
  interface SessionData {
    details: LoginDetails;
  }
}

/** Logins live in the database; the cookie holds only their id. */
export async function loginMiddleware(config: Config, dataSource: DataSource): Promise<RequestHandler[]> {
  const Store = connectPgSimple(session);
  const store = new Store({
    pool: poolOf(dataSource),
    tableName: 'logins',
    // Otherwise every request would write to the database.
    disableTouch: true,
    errorLog: (_: string, err: unknown): void => logger.warn({ err }, 'expired logins could not be deleted'),
  });
  return [
    session({
      name: 'palmares',
      secret: config.env.PALMARES_SECRET ?? (await serverSecret(dataSource.manager, 'cookie secret')),
      store,
      // X-Forwarded-Proto is believed from anyone, since all it can do is keep the sender's own cookie off plain HTTP.
      proxy: true,
      resave: false,
      saveUninitialized: false,
      cookie: { httpOnly: true, sameSite: 'lax', secure: 'auto', maxAge: LOGIN_DAYS * 86_400_000 },
    }),
    passport.session() as RequestHandler,
  ];
}

/** Derived from the login's id, which only the cookie holds, so that no other site can know it. */
export function csrfTokenOf(request: Request): string {
  return hashSecret(`csrf ${request.sessionID}`);
}

export function describeSession(request: Request): SessionDto {
  const user = callerOf(request);
  if (!user) return { user: null, csrfToken: null };
  const { id, login, name, isAdmin, isDemo, linked } = user;
  return {
    user: { id, login, name, isAdmin, isDemo, hasPassword: user.passwordHash !== null, linked: linked ?? false },
    csrfToken: csrfTokenOf(request),
  };
}

export async function signIn(request: Request, user: User): Promise<SessionDto> {
  await new Promise<void>((resolve, reject) => request.logIn(user, (error) => (error ? reject(error) : resolve())));
  const browser = request.get('user-agent')?.slice(0, 300) ?? '';
  request.session.details = { startedAt: new Date().toISOString(), address: request.ip ?? '', browser };
  await saveLogin(request);
  return describeSession(request);
}

/** Left to itself, express-session saves after the answer has begun, too late to say that it failed. */
export function saveLogin({ session: login }: Request): Promise<void> {
  return new Promise((resolve, reject) => login.save((error?: Error) => (error ? reject(error) : resolve())));
}

export async function signOut(request: Request, response: Response): Promise<void> {
  await promisify(request.session.destroy.bind(request.session))();
  response.clearCookie('palmares');
}

/** Runs a Passport strategy without starting a login. Null when it recognises nobody. */
export function identify(strategy: 'local' | 'bearer', request: Request): Promise<User | null> {
  return new Promise((resolve, reject) => {
    const settle = (error: Error | null, user?: User | false): void => (error ? reject(error) : resolve(user || null));
    const middleware = passport.authenticate(strategy, { session: false }, settle) as RequestHandler;
    void middleware(request, request.res as Response, reject);
  });
}
