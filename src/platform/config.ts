import { resolve } from 'node:path';
import { z } from 'zod';
import { StartupError } from './startup-error.js';

const wholeNumber = (fallback: number): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number('must be a whole number').int('must be a whole number').min(1, 'must be 1 or more').default(fallback);
const secret = z.string().min(32, 'must have 32 characters or more').optional();

const environmentSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  PALMARES_ADMIN_TOKEN: secret,
  PALMARES_SECRET: secret,
  PALMARES_PUBLIC_URL: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
  PALMARES_SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// address' }).optional(),
  PALMARES_MAIL_FROM: z.string().default('palmares@localhost'),
  PALMARES_TRUSTED_PROXIES: wholeNumber(0),
  PALMARES_MAX_RUN_MB: wholeNumber(20),
  PALMARES_MAX_ARCHIVE_MB: wholeNumber(2048),
  PALMARES_LEASE_SECONDS: wholeNumber(1800),
  PALMARES_JOB_SILENCE_SECONDS: wholeNumber(30),
  PALMARES_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error').default('warn'),
});

export type Environment = z.infer<typeof environmentSchema>;

function readEnvironment(variables: NodeJS.ProcessEnv): Environment {
  const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value?.trim()));
  const parsed = environmentSchema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new StartupError(parsed.error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}.`).join('\n'));
}

export class Config {
  readonly env: Environment;
  readonly dataDirectory: string;
  /** Where people reach the site. Links are never built from a request's Host header, which the sender chooses. */
  publicUrl: string;

  constructor(dataDirectory: string, variables: NodeJS.ProcessEnv) {
    this.env = readEnvironment(variables);
    this.dataDirectory = resolve(dataDirectory);
    this.publicUrl = this.env.PALMARES_PUBLIC_URL?.replace(/\/+$/, '') ?? '';
  }

  get embedded(): boolean {
    return this.env.DATABASE_URL === undefined;
  }

  /** The token is in the fragment, which browsers send to no server and no log. */
  linkTo(page: string, token: string): string {
    return `${this.publicUrl}/${page}#${token}`;
  }
}
