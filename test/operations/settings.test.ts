import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Config, SETTING_NAMES } from '../../src/platform/config.js';
import { palmares } from '../support/cli.js';

test('each wrong setting gets one sentence, which does not quote it', async () => {
  const env = {
    DATABASE_URL: 'postgres://palmares:hunter/2@localhost/palmares',
    PALMARES_SECRET: 'hunter2',
    PALMARES_PUBLIC_URL: 'https://example.org/palmares',
    PALMARES_OIDC_ISSUER: 'http://example.org',
    PALMARES_OIDC_CLIENT_ID: 'palmares',
    PALMARES_TRUSTED_PROXIES: '0',
    PALMARES_MAX_RUN_MB: '-1.5',
  };
  expect(await palmares(['serve'], { env })).toEqual({
    code: 1,
    stdout: '',
    stderr: `DATABASE_URL must be postgres://USER:PASSWORD@HOST/DATABASE, with any / ? or # of the password percent-encoded.
PALMARES_SECRET must have 32 characters or more.
PALMARES_PUBLIC_URL must be an http or https address, without a path.
PALMARES_OIDC_ISSUER must be an https address.
PALMARES_MAX_RUN_MB must be a whole number from 1 to 1000000.
PALMARES_OIDC_CLIENT_SECRET must be set, for sign-in through OpenID Connect.
`,
  });
});

test('a misspelt setting is pointed out', () => {
  expect(
    new Config('data', { PALMARES_SMPT_URL: 'smtp://localhost', PALMARES_TOKEN: 'x', PALMARES_PORT: '1' }).warnings,
  ).toEqual([
    'PALMARES_SMPT_URL is not a setting, and is ignored. The closest is PALMARES_SMTP_URL.',
    'PALMARES_PORT is not a setting, and is ignored. Use --port.',
  ]);
});

test('an endpoint is made of the settings that share its name, and a wrong one is named but not quoted', () => {
  const given = {
    PALMARES_ENDPOINT_MY_LAB_URL: 'http://127.0.0.1:8080/v1/',
    PALMARES_ENDPOINT_MY_LAB_MODELS: 'small, large,',
    PALMARES_ENDPOINT_MY_LAB_MAX_CALLS: '50',
  };
  expect(new Config('data', given)).toMatchObject({
    endpoints: [{ name: 'my-lab', url: 'http://127.0.0.1:8080/v1', models: ['small', 'large'], maxCalls: 50 }],
    warnings: [],
  });
  const wrong = { PALMARES_ENDPOINT_A_URL: 'https://me:hunter2@host/v1', PALMARES_ENDPOINT_A_KEY: 'hunter 2' };
  expect(() => new Config('data', wrong)).toThrow(
    new Error(`PALMARES_ENDPOINT_A_URL must be an http or https address, without a password or a query.
PALMARES_ENDPOINT_A_MODELS must list the models that organizers may use, separated by commas.
PALMARES_ENDPOINT_A_KEY must have no space and no accent.`),
  );
});

test.each([
  ['postgres://lab:hunter@2@host:5433/campaigns?password=hunter2', 'postgres://host:5433/campaigns'],
  ['postgresql://host/campaigns?password=hunter@2', 'postgresql://host/campaigns'],
])('a database is named without its password: %s', (DATABASE_URL, place) => {
  expect(new Config('data', { DATABASE_URL }).databasePlace).toBe(place);
});

test('the manual has every setting', () => {
  const manual = readFileSync('docs/operations.md', 'utf8');
  expect(SETTING_NAMES.filter((name) => !manual.includes(`| \`${name}\``))).toEqual([]);
});
