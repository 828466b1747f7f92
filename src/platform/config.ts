import { resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { ENDPOINT_SETTING_NAMES, isEndpointSetting, type NamedEndpoint, readEndpoints } from './endpoint-settings.js';
import { StartupError } from './startup-error.js';

/** A timer cannot wait much longer. */
const LARGEST = 1_000_000;

const wholeNumber = (fallback: number, least = 1): z.ZodDefault<z.ZodCoercedNumber> => {
  const error = `must be a whole number from ${least} to ${LARGEST}`;
  return z.coerce
    .number(error)
    .refine((value) => Number.isInteger(value) && value >= least && value <= LARGEST, error)
    .default(fallback);
};
const secret = z.string().min(32, 'must have 32 characters or more').optional();
const address = (isSound: (url: URL) => boolean, error: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .trim()
    .refine((text) => URL.canParse(text) && isSound(new URL(text)), error)
    .optional();

export const isLoopback = ({ hostname }: URL): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(hostname);

const environmentSchema = z.object({
  DATABASE_URL: z
    .string()
    // A Unix socket has no host.
    .refine(
      (text) => /^postgres(ql)?:\/\//.test(text) && URL.canParse(text.replace('@/', '@socket/')),
      'must be postgres://USER:PASSWORD@HOST/DATABASE, with any / ? or # of the password percent-encoded',
    )
    .optional(),
  PALMARES_DATABASE_CONNECTIONS: wholeNumber(10, 2),
  PALMARES_ADMIN_TOKEN: secret,
  PALMARES_METRICS_TOKEN: secret,
  PALMARES_SECRET: secret,
  PALMARES_PUBLIC_URL: address(
    ({ protocol, origin, href }) => /^https?:$/.test(protocol) && href === `${origin}/`,
    'must be an http or https address, without a path',
  ),
  PALMARES_SMTP_URL: address(({ protocol }) => /^smtps?:$/.test(protocol), 'must be an smtp:// or smtps:// address'),
  PALMARES_MAIL_FROM: z.string().regex(/\S@\S/, 'must be an e-mail address').default('palmares@localhost'),
  PALMARES_OIDC_ISSUER: address(
    (url) => url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)),
    'must be an https address',
  ),
  PALMARES_OIDC_CLIENT_ID: z.string().optional(),
  PALMARES_OIDC_CLIENT_SECRET: z.string().optional(),
  PALMARES_OIDC_NAME: z.string().optional(),
  PALMARES_TRUSTED_PROXIES: wholeNumber(0, 0),
  PALMARES_MAX_RUN_MB: wholeNumber(20),
  PALMARES_MAX_ARCHIVE_MB: wholeNumber(2048),
  PALMARES_TEAM_UPLOAD_RATE: wholeNumber(60),
  PALMARES_TEAM_STORAGE_MB: wholeNumber(2048),
  PALMARES_LEASE_SECONDS: wholeNumber(1800),
  PALMARES_JOB_SILENCE_SECONDS: wholeNumber(30),
  PALMARES_SHUTDOWN_SECONDS: wholeNumber(25),
  PALMARES_BACKGROUND_THREAD: z.enum(['on', 'off'], 'must be on or off').default('on'),
  PALMARES_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error').default('warn'),
});

export type Environment = z.infer<typeof environmentSchema>;

export const SETTING_NAMES = [...Object.keys(environmentSchema.shape), ...ENDPOINT_SETTING_NAMES];
const COMMAND_SETTINGS = ['PALMARES_URL', 'PALMARES_TOKEN', 'PALMARES_DEBUG'];
const PROVIDER_SETTINGS = ['PALMARES_OIDC_ISSUER', 'PALMARES_OIDC_CLIENT_ID', 'PALMARES_OIDC_CLIENT_SECRET'];

/** No message quotes a value, which may be a secret. */
function readEnvironment(given: NodeJS.ProcessEnv): Environment {
  const parsed = environmentSchema.safeParse(given);
  const faults = (parsed.error?.issues ?? []).map(({ path, message }) => `${path.join('.')} ${message}.`);
  if (PROVIDER_SETTINGS.some((name) => name in given)) {
    const missing = [...PROVIDER_SETTINGS, 'PALMARES_PUBLIC_URL'].filter((name) => !(name in given));
    faults.push(...missing.map((name) => `${name} must be set, for sign-in through OpenID Connect.`));
  }
  faults.push(...readEndpoints(given).faults);
  if (parsed.data && faults.length === 0) return parsed.data;
  throw new StartupError(faults.join('\n'));
}

function insteadOf(name: string): string {
  const flag = /^PALMARES_(PORT|HOST|DATA)$/.exec(name)?.[1];
  return flag ? `Use --${flag.toLowerCase()}.` : `The closest is ${closest(name, SETTING_NAMES)}.`;
}

function warningsAbout(given: NodeJS.ProcessEnv, env: Environment): string[] {
  const warnings = Object.keys(given)
    .filter((name) => name.startsWith('PALMARES_') && ![...SETTING_NAMES, ...COMMAND_SETTINGS].includes(name))
    .filter((name) => !isEndpointSetting(name))
    .map((name) => `${name} is not a setting, and is ignored. ${insteadOf(name)}`);
  if (env.PALMARES_PUBLIC_URL?.startsWith('https') && env.PALMARES_TRUSTED_PROXIES === 0) {
    warnings.push('Behind a proxy, set PALMARES_TRUSTED_PROXIES: without it, all visitors share one throttle.');
  }
  return warnings;
}

export class Config {
  readonly env: Environment;
  readonly endpoints: NamedEndpoint[];
  /** Settings that work, but are probably not what was meant. */
  readonly warnings: string[];
  readonly dataDirectory: string;
  /** Where people reach the site. Links are never built from a request's Host header, which the sender chooses. */
  publicUrl: string;
  /** Set while a server holds the embedded database: see `OperatorKey`. */
  operatorToken: string | null = null;
  /** False on a server's request thread, which leaves periodic and heavy work to its background thread. */
  doesBackgroundWork = true;

  constructor(dataDirectory: string, variables: NodeJS.ProcessEnv) {
    const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value?.trim()));
    this.env = readEnvironment(given);
    this.endpoints = readEndpoints(given).endpoints;
    this.warnings = warningsAbout(given, this.env);
    this.dataDirectory = resolve(dataDirectory);
    this.publicUrl = this.env.PALMARES_PUBLIC_URL?.replace(/\/+$/, '') ?? '';
  }

  get embedded(): boolean {
    return this.env.DATABASE_URL === undefined;
  }

  /** Names the database for its operator, without a password. */
  get databasePlace(): string {
    return this.env.DATABASE_URL?.replace(/\?.*/s, '').replace(/\/\/.*@/s, '//') ?? this.dataDirectory;
  }

  /** The token is in the fragment, which browsers send to no server and no log. */
  linkTo(page: string, token: string): string {
    return `${this.publicUrl}/${page}#${token}`;
  }
}
